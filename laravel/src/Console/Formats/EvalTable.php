<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console\Formats;

use Skillet\Laravel\Console\EvalReport;
use Skillet\Laravel\Console\Terminal;
use Symfony\Component\Console\Helper\Table;
use Symfony\Component\Console\Output\OutputInterface;

/** An eval's outcomes by skill, for a person. */
final class EvalTable
{
    private const array COLUMNS = [
        'Skill',
        'Hit',
        'Missed',
        'Quiet',
        'Fired falsely',
        'Unanswered',
        'Misses won by',
        'Tokens',
    ];

    public static function render(EvalReport $report, OutputInterface $output): void
    {
        if ($report->verdicts !== []) {
            (new Table($output))
                ->setHeaders(self::COLUMNS)
                ->setRows(array_map(self::row(...), $report->skills()))
                ->render();
        }
    }

    /**
     * @param array{skill: string, lost_to: list<string|null>, tokens: int, ...} $skill
     * @return list<mixed>
     */
    private static function row(array $skill): array
    {
        $winners = collect($skill['lost_to'])
            ->countBy(static fn(?string $name): string => $name ?? 'no skill')
            ->sortDesc()
            ->map(static fn(int $count, string|int $name): string => Terminal::escape("{$name} ({$count})"));

        return array_values([
            ...$skill,
            'skill' => Terminal::escape($skill['skill']),
            'lost_to' => $winners->implode("\n"),
            'tokens' => number_format($skill['tokens']),
        ]);
    }
}
