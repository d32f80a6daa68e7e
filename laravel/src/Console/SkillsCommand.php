<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Closure;
use Illuminate\Console\Command;
use Illuminate\Database\RecordsNotFoundException;
use Illuminate\Support\Arr;
use InvalidArgumentException;
use League\Flysystem\FilesystemException;
use Skillet\Laravel\ExtensionException;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Sources\AgentSources;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\Sources\Tenants;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\Support\Settings;
use Skillet\SkillException;
use Symfony\Component\Console\Input\InputOption;
use Symfony\Component\Console\Output\OutputInterface;
use ValueError;

/** What the skills:* commands share: --agent, --tenant, and failures as a message rather than a trace. */
abstract class SkillsCommand extends Command
{
    protected const string AGENT_OPTION = '{--agent= : Use the sources of this agent class}';

    /** Such a command has what is wrong with the agent in its report. The others print it aside. */
    protected bool $reportsFindings = false;

    private ?object $agent = null;

    public function __construct()
    {
        parent::__construct();
        $this->addOption('tenant', null, InputOption::VALUE_REQUIRED, 'Run as this tenant');
    }

    abstract protected function perform(): int;

    public function handle(): int
    {
        try {
            Extension::ensure();

            return $this->asTenant($this->perform(...));
        } catch (
            ExtensionException|FilesystemException|InvalidArgumentException|ModelException|RecordsNotFoundException|SkillException|ValueError $failure
        ) {
            $this->components->error(Terminal::escape($failure->getMessage()));

            return self::FAILURE;
        } finally {
            // Artisan keeps a command for its next call, which may be another tenant's.
            $this->agent = null;
        }
    }

    /** @param Closure(): int $work */
    protected function asTenant(Closure $work): int
    {
        $tenant = $this->option('tenant');

        return is_scalar($tenant) ? app(Tenants::class)->run((string) $tenant, $work) : $work();
    }

    protected function agent(): ?object
    {
        $name = $this->option('agent');
        if (is_string($name) && $this->agent === null) {
            $this->agent = AgentSources::build($name);
            if (!$this->reportsFindings) {
                Formats\Text::write(Finding::ofAgent($this->agent), $this->output->getErrorStyle());
            }
        }

        return $this->agent;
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
