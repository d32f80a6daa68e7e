<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use Closure;
use Illuminate\Contracts\Filesystem\Filesystem;
use Illuminate\Routing\Route;
use Skillet\Laravel\Mcp\Endpoint;
use Skillet\Laravel\Scripts\Runner;
use Skillet\Laravel\Scripts\ScriptResult;
use Skillet\Laravel\Scripts\Workspace;
use Skillet\Laravel\Sources\DefaultSources;
use Skillet\Laravel\Sources\Disk;
use Skillet\Laravel\Sources\Packages;
use PHPUnit\Framework\Assert;
use Skillet\Laravel\Ai\AgentSources;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\Conversations\Equipment;
use Skillet\Laravel\Conversations\NamedAgent;
use Skillet\Laravel\Conversations\SkillContext;
use Skillet\Laravel\Conversations\Switches;
use Skillet\Laravel\Loop\StoredHistory;
use Skillet\Laravel\Loop\ToolRegistry;
use Skillet\Laravel\Procedures\Procedure;
use Skillet\Laravel\Procedures\ProcedureRegistry;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\Catalog\RequestState;
use Skillet\Laravel\Support\Settings;
use Skillet\Laravel\Support\Sources;
use Skillet\Laravel\Testing\FakeModel;
use Skillet\Skill;
use Skillet\SkillCatalog;

/** What stands behind the Skills facade. It keeps no state. */
final class SkillManager
{
    /** @param iterable<mixed>|object|null $sources Sources, an agent, or null for the configured folders. */
    public function catalog(iterable|object|null $sources = null): SkillCatalog
    {
        Extension::ensure();

        return Catalogs::enabled(
            $sources === null || is_iterable($sources) ? Sources::of($sources) : AgentSources::of($sources),
        );
    }

    /** Call it at boot. The closure runs for each catalog, in place of the configured sources. */
    public function sourcesUsing(Closure $sources): void
    {
        app(DefaultSources::class)->decideWith($sources);
    }

    public function disk(string|Filesystem $disk, string $prefix = ''): Disk
    {
        return new Disk($disk, $prefix);
    }

    /** @param array<string> $names Such as acme/billing or acme/*. */
    public function packages(array $names): Packages
    {
        return new Packages($names);
    }

    /** @param array<string> $args */
    public function script(string|Skill $skill, string $path, array $args = [], ?Workspace $workspace = null): ScriptResult
    {
        return app(Runner::class)->run($skill, $path, $args, $workspace);
    }

    /** @param string|null $agent A class whose sources are served, in place of the default ones. */
    public function mcp(string $uri, ?string $agent = null): Route
    {
        return Endpoint::route($uri, $agent);
    }

    /**
     * @param iterable<mixed>|null $skills Sources, or null for the configured folders.
     * @param array<string|int> $disabled
     * @param array<string|int> $preload Skills whose instructions start in the system prompt.
     * @param iterable<object|string> $tools Tools, their classes, or the names of registered ones.
     * @param array<mixed> $values For the tools. No model or history sees them.
     * @param array<array<mixed>> $agents Each with a name, a description, a prompt and skills.
     * @param array<mixed> $history What history() returned.
     * @mago-expect lint:excessive-parameter-list The contract's signature, called with named arguments.
     */
    public function conversation(
        string $instructions = '',
        ?iterable $skills = null,
        array $disabled = [],
        array $preload = [],
        iterable $tools = [],
        array $values = [],
        array $agents = [],
        ?string $model = null,
        bool $requireDescription = true,
        array $history = [],
    ): Conversation {
        Extension::ensure();
        $switches = new Switches(Sources::of($skills), $requireDescription, Settings::names($disabled));

        return new Conversation(
            $instructions,
            new SkillContext($switches, StoredHistory::read($history), Settings::names($preload)),
            new Equipment(app(ToolRegistry::class)->resolveAll($tools), $values, $model),
            NamedAgent::byName($agents),
        );
    }

    /** @param array<object|string> $tools Tools or their classes. Call it at boot: it lasts as long as the app. */
    public function tools(array $tools): void
    {
        app(ToolRegistry::class)->add($tools);
    }

    /** @param array<class-string<Procedure>> $classes Call it at boot: it lasts as long as the app. */
    public function procedures(array $classes): void
    {
        app(ProcedureRegistry::class)->add($classes);
    }

    /**
     * A registered procedure, else a configured skill.
     *
     * @param array<object|string> $tools Granted to a skill, which gets those that its allowed-tools also names.
     */
    public function procedure(string|Skill $skill, array $tools = []): Procedure
    {
        return app(ProcedureRegistry::class)->resolve($skill, $tools);
    }

    /** @param array<mixed> $replies Each a text, a ToolCall, a list of them, an exception, or a closure that returns one of these. */
    public function fake(array $replies): FakeModel
    {
        $fake = new FakeModel($replies);
        app()->instance(Model::class, $fake);

        return $fake;
    }

    public function assertLoaded(string $name): void
    {
        $loaded = RequestState::current()->loaded();
        $others = $loaded === [] ? 'No skill was.' : 'These were: ' . implode(', ', $loaded) . '.';

        Assert::assertContains($name, $loaded, "Skill [{$name}] was not loaded. {$others}");
    }

    public function assertNotLoaded(string $name): void
    {
        Assert::assertNotContains($name, RequestState::current()->loaded(), "Skill [{$name}] was loaded.");
    }
}
