<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Support\Arr;
use Illuminate\Support\Str;
use InvalidArgumentException;
use Override;
use Skillet\Laravel\Mcp\Endpoint;
use Skillet\Laravel\Support\Settings;
use Symfony\Component\Console\Attribute\AsCommand;

#[AsCommand(name: 'skills:validate')]
final class ValidateCommand extends SkillsCommand
{
    /** @var string */
    protected $signature = 'skills:validate
        {paths?* : Parent folders, skill folders or SKILL.md files, in place of the default sources}
        {--strict : Fail on warnings too}
        {--ignore=* : A code to leave out, or several with commas}
        {--mcp : Say which skills MCP clients do not get, as for an app with an MCP route}
        {--format=text : text, json or github}' . self::AGENT_OPTION;

    /** @var string */
    protected $description = 'Check skills, and say how to mend what is wrong';

    protected bool $reportsFindings = true;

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

        $forMcp = $this->option('mcp') === true || Endpoint::isRouted();
        $found = $paths === [] ? Validation::ofAgent($this->agent(), $forMcp) : Validation::ofPaths($paths, $forMcp);
        $ignored = explode(',', implode(',', Settings::names(Arr::wrap($this->option('ignore')))));
        $found = $found->ignoring(array_map(trim(...), $ignored));
        $passed = $found->count('error') === 0 && ($this->option('strict') !== true || $found->count('warning') === 0);

        match ($format) {
            'json' => Formats\JsonReport::write([
                'valid' => $passed,
                'skills' => $found->skills,
                'diagnostics' => $found->findings,
            ], $this->output),
            'github' => $this->forGitHub($found),
            default => $this->forPeople($found, $passed ? 'info' : 'error'),
        };

        return $passed ? self::SUCCESS : self::FAILURE;
    }

    private function forGitHub(Validation $found): void
    {
        Formats\GitHub::write($found->findings, $this->output);
        $this->raw($this->summary($found));
    }

    private function forPeople(Validation $found, string $style): void
    {
        Formats\Text::write($found->findings, $this->output);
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
