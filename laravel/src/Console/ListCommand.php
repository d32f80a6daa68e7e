<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Override;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Symfony\Component\Console\Attribute\AsCommand;
use Throwable;

/** @psalm-type Row = array{name: string, description: string, source: string, path: ?string, state: string, tokens: ?int} */
#[AsCommand(name: 'skills:list')]
final class ListCommand extends SkillsCommand
{
    /** A token is about this many characters of English. */
    private const int CHARACTERS_EACH = 4;

    /** @var string */
    protected $signature = 'skills:list {--json : Print JSON}' . self::AGENT_OPTION;

    /** @var string */
    protected $description = 'List the skills, what they cost, and what was left out';

    protected bool $reportsFindings = true;

    #[Override]
    protected function perform(): int
    {
        $catalog = Catalogs::whole($this->sources());
        $enabled = (new Disabled())->removeFrom($catalog);
        $tool = Catalogs::tool($enabled);

        $rows = [];
        foreach ($catalog as $skill) {
            $rows[] = self::row($skill, $catalog, $enabled);
        }
        $offered = array_filter($rows, static fn(array $row): bool => $row['state'] === 'enabled');
        $tokens = [
            'catalog' => $tool->isEmpty() ? 0 : self::tokens($tool->description()),
            'bodies' => array_sum(array_filter(array_column($offered, 'tokens'))),
        ];
        $findings = [
            ...Finding::ofAgent($this->agent()),
            ...array_values(Finding::renderFailures($catalog)),
            ...Finding::all($catalog->diagnostics()),
        ];

        if ($this->option('json') === true) {
            Formats\JsonReport::write([
                'skills' => $rows,
                'diagnostics' => $findings,
                'tokens' => $tokens,
            ], $this->output);

            return self::SUCCESS;
        }

        $this->showSkills($rows);
        Formats\Text::write($findings, $this->output);
        $this->newLine();
        if ($offered !== []) {
            $this->components->twoColumnDetail(
                'The catalog, sent on each step',
                '~' . number_format($tokens['catalog']) . ' tokens',
            );
            $this->components->twoColumnDetail(
                'Every body, if sent instead',
                '~' . number_format($tokens['bodies']) . ' tokens',
            );
            $this->newLine();
        }

        return self::SUCCESS;
    }

    /** @param list<Row> $rows */
    private function showSkills(array $rows): void
    {
        if ($rows === []) {
            $this->components->info('There are no skills. Create one with [php artisan make:skill].');

            return;
        }
        $this->newLine();
        $this->table(['Name', 'Source', 'State', 'Tokens'], array_map(static fn(array $row): array => [
            Terminal::escape($row['name']),
            Terminal::escape(Terminal::path($row['source'])),
            $row['state'] === 'enabled' ? '<fg=green>enabled</>' : "<fg=yellow>{$row['state']}</>",
            $row['tokens'] === null ? '' : '~' . number_format($row['tokens']),
        ], $rows));
    }

    /** @return Row */
    private static function row(Skill $skill, SkillCatalog $catalog, SkillCatalog $enabled): array
    {
        try {
            $tokens = self::tokens($skill->render());
        } catch (Throwable) {
            $tokens = null;
        }

        return [
            'name' => $skill->name,
            'description' => $skill->description,
            'source' => (string) $catalog->sourceOf($skill->name),
            'path' => $skill->path,
            'state' => match (true) {
                !$enabled->has($skill->name) => 'disabled',
                $tokens === null => 'unreadable',
                !$skill->isModelInvocable() => 'hidden',
                default => 'enabled',
            },
            'tokens' => $tokens,
        ];
    }

    private static function tokens(string $text): int
    {
        return (int) ceil(mb_strlen($text) / self::CHARACTERS_EACH);
    }
}
