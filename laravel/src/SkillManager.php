<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use Closure;
use Illuminate\Contracts\Filesystem\Filesystem;
use Illuminate\Routing\Route;
use PHPUnit\Framework\Assert;
use SensitiveParameter;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Catalog\LoadedSkills;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Conversations\NamedAgent;
use Skillet\Laravel\Conversations\ShownSkills;
use Skillet\Laravel\Conversations\StaleText;
use Skillet\Laravel\Loop\RunSetup;
use Skillet\Laravel\Loop\SkillSet;
use Skillet\Laravel\Loop\ToolRegistry;
use Skillet\Laravel\Mcp\Endpoint;
use Skillet\Laravel\Messages\StoredHistory;
use Skillet\Laravel\Models\ChatCompletions;
use Skillet\Laravel\Models\Provider;
use Skillet\Laravel\Procedures\Procedure;
use Skillet\Laravel\Procedures\ProcedureRegistry;
use Skillet\Laravel\Scripts\Runner;
use Skillet\Laravel\Scripts\ScriptResult;
use Skillet\Laravel\Scripts\Workspace;
use Skillet\Laravel\Sources\AgentSources;
use Skillet\Laravel\Sources\DefaultSources;
use Skillet\Laravel\Sources\Disk;
use Skillet\Laravel\Sources\Packages;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\Sources\Tenants;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\Support\Settings;
use Skillet\Laravel\Testing\FakeModel;
use Skillet\Skill;
use Skillet\SkillCatalog;

/**
 * What stands behind the Skills facade. It keeps no state.
 *
 * @mago-expect lint:too-many-methods The facade's whole API.
 */
final class SkillManager
{
    /** @param iterable<mixed>|object|null $sources Sources, an agent, or null for the default ones. */
    public function catalog(iterable|object|null $sources = null): SkillCatalog
    {
        Extension::ensure();

        return Catalogs::enabled(AgentSources::orList($sources));
    }

    /** Call it at boot. The closure runs for each catalog, in place of the configured sources. */
    public function sourcesUsing(Closure $sources): void
    {
        app(Tenants::class)->sourcesUsing($sources);
    }

    /**
     * Call it at boot, for the commands' --tenant.
     *
     * @param Closure(string, Closure): mixed $runner Gets the id and the command, which it calls as that tenant.
     */
    public function runAsTenantUsing(Closure $runner): void
    {
        app(Tenants::class)->runWith($runner);
    }

    /** What stands wherever no sources are given, for a list that has more. */
    public function defaults(): Source
    {
        return new DefaultSources();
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
    public function script(
        string|Skill $skill,
        string $path,
        array $args = [],
        ?Workspace $workspace = null,
    ): ScriptResult {
        return app(Runner::class)->run($skill, $path, $args, $workspace);
    }

    /** @param string|null $agent A class whose sources are served, in place of the default ones. */
    public function mcp(string $uri, ?string $agent = null): Route
    {
        return Endpoint::route($uri, $agent);
    }

    /**
     * An OpenAI-compatible API that takes nothing from the config's but its time-out, retries and limits.
     *
     * @param array<string, mixed> $options More fields for each request.
     * @param array<string, string> $headers
     */
    public function model(
        #[SensitiveParameter]
        string $url,
        string $name,
        #[SensitiveParameter]
        ?string $key = null,
        array $options = [],
        #[SensitiveParameter]
        array $headers = [],
    ): Model {
        return new ChatCompletions(new Provider($url, $name, $key, $options, $headers));
    }

    /**
     * @param iterable<mixed>|object|null $skills Sources, or null for the default ones.
     * @param array<string|int> $disabled
     * @param array<string|int> $preload Skills whose instructions start in the system prompt.
     * @param iterable<object|string> $tools Tools, their classes, or the names of registered ones.
     * @param array<mixed> $values For the tools. No model or history sees them.
     * @param array<array<mixed>> $agents Each with a name, a description, a prompt and skills.
     * @param string|Model|null $model Another model's name, or another API.
     * @param array<mixed> $history What history() returned.
     * @param array<string, mixed> $options More fields for each request.
     * @param array<string, string> $headers
     * @mago-expect lint:excessive-parameter-list The contract's signature, called with named arguments.
     */
    public function conversation(
        string $instructions = '',
        iterable|object|null $skills = null,
        array $disabled = [],
        array $preload = [],
        iterable $tools = [],
        array $values = [],
        array $agents = [],
        string|Model|null $model = null,
        bool $requireDescription = true,
        array $history = [],
        array $options = [],
        #[SensitiveParameter]
        array $headers = [],
    ): Conversation {
        Extension::ensure();
        $set = new SkillSet(SourceList::of($skills), $requireDescription, new Disabled($disabled));
        $messages = StoredHistory::read($history);
        StaleText::unload($messages, $set, isVersion1: StoredHistory::version($history) === 1);

        return new Conversation(
            $instructions,
            new ShownSkills($set, $messages, Settings::names($preload)),
            RunSetup::of($values, $model, $options, $headers),
            app(ToolRegistry::class)->resolveAll($tools),
            NamedAgent::byName($agents),
            static fn(string $name): bool => array_key_exists($name, app(ProcedureRegistry::class)->byName()),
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
     * A registered procedure, else a skill: that of the conversation it runs in, or of the default sources.
     *
     * @param array<object|string> $tools Granted to a skill, whose allowed-tools may narrow them.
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
        $loaded = app(LoadedSkills::class)->names();
        $others = $loaded === [] ? 'No skill was.' : 'These were: ' . implode(', ', $loaded) . '.';

        Assert::assertContains($name, $loaded, "Skill [{$name}] was not loaded. {$others}");
    }

    public function assertNotLoaded(string $name): void
    {
        Assert::assertNotContains($name, app(LoadedSkills::class)->names(), "Skill [{$name}] was loaded.");
    }
}
