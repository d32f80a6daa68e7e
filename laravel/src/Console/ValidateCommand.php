<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Support\Str;
use InvalidArgumentException;
use Override;
use Skillet\Laravel\Support\Json;
use Symfony\Component\Console\Attribute\AsCommand;

#[AsCommand(name: 'skills:validate')]
final class ValidateCommand extends SkillsCommand
{
    /** @var string */
    protected $signature = 'skills:validate
        {paths?* : Parent folders, skill folders or SKILL.md files, in place of the configured folders}
        {--strict : Fail on warnings too}
        {--format=text : text, json or github}' . self::AGENT_OPTION;

    /** @var string */
    protected $description = 'Check skills, and say how to mend what is wrong';

    #[Override]
    protected function perform(): int
    {
        $format = $this->option('format');
        if (!in_array($format, ['text', 'json', 'github'], strict: true)) {
            throw new InvalidArgumentException('The format must be text, json or github.');
        }
        $paths = $this->words('paths');
        if ($paths !== [] && $this->option('agent') !== null) {
            throw new InvalidArgumentException('Give paths or --agent, not both.');
        }

        $found = $paths === [] ? Validation::ofSources($this->sources()) : Validation::ofPaths($paths);
        $passed = $found->count('error') === 0 && ($this->option('strict') !== true || $found->count('warning') === 0);

        match ($format) {
            'json' => $this->raw(Json::forTerminal([
                'valid' => $passed,
                'skills' => $found->skills,
                'diagnostics' => $found->findings,
            ])),
            'github' => $this->raw(ltrim(Formats\GitHub::render($found->findings) . "\n" . $this->summary($found))),
            default => $this->forPeople($found, $passed ? 'info' : 'error'),
        };

        return $passed ? self::SUCCESS : self::FAILURE;
    }

    private function forPeople(Validation $found, string $style): void
    {
        $this->output->write(Formats\Text::render($found->findings));
        $this->components->line($style, $this->summary($found));
    }

    private function summary(Validation $found): string
    {
        $counted = static fn(int $count, string $noun): string => (
            number_format($count) . ' ' . Str::plural($noun, $count)
        );
        $problems = array_map(static fn(string $severity): string => $counted(
            $found->count($severity),
            $severity,
        ), ['error', 'warning', 'notice']);

        return (
            "{$counted($found->skills, 'skill')} loaded: "
            . ($found->findings === [] ? 'no problems' : implode(', ', $problems))
            . '.'
        );
    }
}
