<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Console\Command;
use Illuminate\Support\Arr;
use InvalidArgumentException;
use Skillet\Laravel\ExtensionException;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Sources\AgentBuilder;
use Skillet\Laravel\Sources\AgentSources;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\Support\Settings;
use Skillet\SkillException;
use Symfony\Component\Console\Output\OutputInterface;
use ValueError;

/** What the skills:* commands share: --agent, and failures as a message rather than a trace. */
abstract class SkillsCommand extends Command
{
    protected const string AGENT_OPTION = '{--agent= : Use the sources of this agent class}';

    abstract protected function perform(): int;

    public function handle(): int
    {
        try {
            Extension::ensure();

            return $this->perform();
        } catch (ExtensionException|InvalidArgumentException|ModelException|SkillException|ValueError $failure) {
            $this->components->error(Terminal::escape($failure->getMessage()));

            return self::FAILURE;
        }
    }

    protected function agent(): ?object
    {
        $name = $this->option('agent');

        return is_string($name) ? AgentBuilder::build($name) : null;
    }

    protected function sources(): SourceList
    {
        return AgentSources::of($this->agent());
    }

    /** @return list<string> */
    protected function words(string $argument): array
    {
        return Settings::names(Arr::wrap($this->argument($argument)));
    }

    protected function text(string $argument): string
    {
        return implode(' ', $this->words($argument));
    }

    /** Without Symfony's formatter, which would take <info> in a skill for a style. */
    protected function raw(string $text): void
    {
        $this->output->writeln(Terminal::block($text), OutputInterface::OUTPUT_RAW);
    }
}
