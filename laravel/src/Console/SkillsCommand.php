<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Console\Command;
use InvalidArgumentException;
use Skillet\Laravel\Ai\AgentTools;
use Skillet\Laravel\ExtensionException;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\Support\Sources;
use Skillet\SkillException;
use Symfony\Component\Console\Output\OutputInterface;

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
        } catch (ExtensionException|InvalidArgumentException|ModelException|SkillException $failure) {
            $this->components->error(Terminal::escape($failure->getMessage()));

            return self::FAILURE;
        }
    }

    protected function agent(): ?object
    {
        $name = $this->option('agent');

        return is_string($name) ? AgentBuilder::build($name) : null;
    }

    protected function sources(): Sources
    {
        $agent = $this->agent();

        return $agent === null ? Sources::of(null) : AgentTools::sources($agent);
    }

    protected function text(string $argument): string
    {
        return implode(' ', array_filter((array) $this->argument($argument), is_string(...)));
    }

    /** Without Symfony's formatter, which would take <info> in a skill for a style. */
    protected function raw(string $text): void
    {
        $this->output->writeln(Terminal::block($text), OutputInterface::OUTPUT_RAW);
    }
}
