<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Closure;
use Illuminate\Support\Facades\Event;
use Laravel\Ai\Contracts\HasTools;
use Laravel\Ai\Events\PromptingAgent;
use Laravel\Ai\Events\StreamingAgent;
use Laravel\Ai\Promptable as LaravelAiPromptable;
use Laravel\Ai\Providers\Tools\ToolSearch;
use Laravel\Ai\Skills\Skill as AiSkill;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use Laravel\Ai\Tools\Request;
use LogicException;
use PHPUnit\Framework\Attributes\DataProvider;
use ReflectionMethod;
use Skillet\Laravel\Ai\LoadSkill;
use Skillet\Laravel\Ai\Promptable;
use Skillet\Laravel\Events\SkillLoaded;
use Skillet\Laravel\Facades\Skills;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Laravel\Fixtures\PayOut;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;
use Skillet\Tests\Support\Rendered;

/** With the trait, Skillet serves an agent's skills, or the prompt fails. */
final class BridgeTest extends TestCase
{
    public static function waysToHaveSkills(): iterable
    {
        $theirs = static fn() => new LaravelAiLoadSkill([resource_path('skills')]);

        yield 'skills()' => [static fn() => new Agent([resource_path('skills')])];
        yield 'their loader' => [static fn() => new Agent([], [$theirs()])];
        yield 'their loader without sources' => [static fn() => new Agent([], [new LaravelAiLoadSkill()])];
        yield 'deferred' => [static fn() => new Agent([], [new ToolSearch([$theirs()])])];
        yield 'deferred, and skills()' => [static fn() => new Agent(['more'], [new ToolSearch([$theirs()])])];
        yield 'withTools()' => [static fn() => (new Agent())->withTools([$theirs()])];
        yield 'deferred by withTools()' => [
            static fn() => (new Agent([resource_path('skills')]))->withTools(static fn($tools) => [new ToolSearch(
                $tools,
            )]),
        ];
        yield 'queued' => [
            static fn() => unserialize(serialize((new Agent())->withTools([new ToolSearch([$theirs()])]))),
        ];
    }

    #[DataProvider('waysToHaveSkills')]
    public function test_skillets_guards_hold(Closure $build): void
    {
        $this->skills(['refunds/.env' => 'SECRET', 'yaml/SKILL.md' => Folder::md('description: Use when: bad YAML')]);
        config(['skills.disabled' => ['shipping']]);
        $agent = $build();
        $tools = $agent->toolsForPrompt();
        $agent->begin($tools);
        self::assertCount(1, $tools);
        [$tool] = $tools[0] instanceof ToolSearch ? $tools[0]->tools : $tools;

        self::assertStringEndsWith(
            "skills:\n- refunds: Refund an order.\n- yaml: Use when: bad YAML",
            $tool->description(),
        );
        self::assertStringNotContainsString('SECRET', $tool->handle(new Request([
            'name' => 'refunds',
            'path' => '.env',
        ])));
        self::assertSame(['refunds', 'yaml'], Skills::catalog($agent)->names());
    }

    public function test_a_tool_search_keeps_its_other_tools_and_goes_when_it_has_none(): void
    {
        $payOut = new PayOut();
        $empty = new LaravelAiLoadSkill([base_path('missing')]);
        [$search] = (new Agent([], [new ToolSearch([$payOut, $empty], 'bm25')]))->toolsForPrompt();

        self::assertSame([[$payOut], 'bm25'], [$search->tools, $search->strategy]);
        self::assertSame([], (new Agent([], [new ToolSearch([$empty])]))->toolsForPrompt());
    }

    public function test_a_prompt_that_bypassed_the_trait_fails(): void
    {
        $agent = new Agent([resource_path('skills')]);
        foreach ([PromptingAgent::class, StreamingAgent::class] as $event) {
            foreach ([null, [new LaravelAiLoadSkill()], [new ToolSearch([new LaravelAiLoadSkill()])]] as $tools) {
                self::assertFails(
                    LogicException::class,
                    'own loader would serve',
                    static fn() => $agent->begin($tools, $event),
                );
            }
        }
        $theirTraitAgain = new class([resource_path('skills')]) extends Agent {
            use LaravelAiPromptable;
        };

        self::assertFails(
            LogicException::class,
            'own loader would serve',
            static fn() => $theirTraitAgain->begin($theirTraitAgain->toolsForPrompt()),
        );
        self::assertFails(LogicException::class, 'own loader would serve', $theirTraitAgain->maxSteps(...));
        self::assertSame(5, (new Agent())->begin(null));
    }

    public function test_an_apps_subclass_stays_but_is_not_given_the_agents_skills(): void
    {
        $own = new class extends LaravelAiLoadSkill {};
        $agent = new Agent([], [$own]);

        self::assertSame([$own], $agent->toolsForPrompt());
        self::assertSame(5, $agent->begin([$own]));
        self::assertFails(
            LogicException::class,
            "lacks Skillet's guards",
            (new Agent(['more'], [$own]))->toolsForPrompt(...),
        );
    }

    public static function seams(): iterable
    {
        yield ['Promptable.php', 'resolveAgentTools', 'Promptable::resolveAgentTools()'];
        yield ['Promptable.php', 'runtimeTools', 'Promptable::$runtimeTools'];
        yield ['Tools/LoadsNothing.php', 'sources', 'cannot read the sources'];
    }

    #[DataProvider('seams')]
    public function test_a_seam_that_is_gone_is_named(string $file, string $seam, string $message): void
    {
        $this->folder->write(['changed.php' => str_replace(
            $seam,
            'renamed',
            file_get_contents(Php::ROOT . "/tests/StandIns/{$file}"),
        )]);

        self::assertStringContainsString($message, Php::run(
            <<<'PHP'
                require $argv[1] . '/vendor/autoload.php';
                $standIns = new Composer\Autoload\ClassLoader();
                $standIns->addPsr4('Laravel\Ai\\', $argv[1] . '/tests/StandIns');
                $standIns->register(prepend: true);
                require $argv[2] . '/changed.php';
                Skillet\Tests\Support\App::in($argv[2])->make(Illuminate\Contracts\Console\Kernel::class)->bootstrap();
                try {
                    (new Skillet\Tests\Laravel\Fixtures\Agent([], [new Laravel\Ai\Tools\LoadSkill()]))->maxSteps();
                } catch (Exception $failure) {
                    echo $failure->getMessage();
                }
                PHP,
            [Php::ROOT, $this->folder],
        ));
    }

    public function test_nothing_that_may_depend_on_the_tenant_runs_before_the_prompt_begins(): void
    {
        $this->folder->write(['acme/for-acme/SKILL.md' => Folder::md('description: Private.')]);
        $description = new Rendered('Late.');
        $markdown = new Rendered(Folder::md('description: Late.'));
        $ofTenant = static fn() => new Skill('for-' . app('tenant'), 'Private.', 'Body.');
        $agents = [
            '- for-acme' => new Agent([$ofTenant]),
            '- for-acme:' => new Agent([], [new LaravelAiLoadSkill([$ofTenant])]),
            '- late' => new Agent([new AiSkill('late', $description, 'Body.')]),
            '- row: Late.' => new Agent([['name' => 'row', 'markdown' => $markdown]]),
            '- for-acme: Private' => new Agent([], [new LoadSkill()]),
            'Load a skill' => new Agent([static fn() => app('tenant') === 'other' ? 'other' : []]),
        ];
        $tools = array_map(static fn(Agent $agent) => $agent->toolsForPrompt(), $agents);
        self::assertSame([0, 0], [$description->times, $markdown->times]);

        Event::listen(PromptingAgent::class, static function () {
            app()->instance('tenant', 'acme');
            config(['skills.paths' => ['acme']]);
        });
        foreach ($agents as $expected => $agent) {
            $agent->begin($tools[$expected]);
            self::assertStringContainsString($expected, $tools[$expected][0]->description());
        }
    }

    public function test_each_open_streams_events_have_its_own_run(): void
    {
        $runs = [];
        Event::listen(static function (SkillLoaded $loaded) use (&$runs) {
            $runs[] = $loaded->run->id;
        });
        $agent = new Agent([resource_path('skills')]);
        $streams = ['first' => $agent->toolsForPrompt(), 'second' => $agent->toolsForPrompt()];
        [$unannounced] = $agent->toolsForPrompt();
        $load = static fn($tool) => $tool->handle(new Request(['name' => 'refunds']));
        $load($unannounced);
        foreach ($streams as $id => $tools) {
            $prompt = (object) ['agent' => $agent, 'tools' => $tools];
            event(PromptingAgent::class, [(object) ['invocationId' => $id, 'prompt' => $prompt]]);
        }
        array_map($load, [$unannounced, $streams['first'][0], $streams['second'][0], new LoadSkill()]);

        self::assertSame([$runs[0], $runs[0], 'first', 'second', 'second'], $runs);
        self::assertNotSame('second', $runs[0]);
    }

    public function test_the_commands_say_when_an_agent_never_gets_its_skills(): void
    {
        $this->app->instance('forgetful', new class implements HasTools {
            use Promptable;

            public function tools(): iterable
            {
                return [];
            }

            public function skills(): iterable
            {
                return [resource_path('skills')];
            }
        });
        foreach ([
            'skills:list' => [],
            'skills:show' => [],
            'skills:search' => ['query' => ['refund']],
            'skills:validate' => [],
        ] as $command => $arguments) {
            $output = $this->console($command, [...$arguments, '--agent' => 'forgetful']);
            self::assertSame(1, substr_count($output, 'does not implement HasSkills'), $output);
            self::assertStringNotContainsString('HasSkills', $this->console($command, [
                ...$arguments,
                '--agent' => Agent::class,
            ]));
        }

        self::assertJson($this->console('skills:list', ['--agent' => 'forgetful', '--json' => true]));
        $this->console('skills:validate', ['--agent' => 'forgetful', '--strict' => true], status: 1);
    }

    public function test_all_this_holds_for_both_forms_of_laravel_ais_loader(): void
    {
        if (getenv('LARAVEL_AI_FORM') === 'earlier') {
            self::assertTrue((new ReflectionMethod(LaravelAiLoadSkill::class, 'withSkills'))->isPublic());

            return;
        }
        $tests = array_map(static fn($name) => "tests/Laravel/{$name}Test.php", [
            'Agent',
            'Bridge',
            'Queue',
            'StepLimit',
        ]);

        self::assertStringContainsString('OK (', Php::succeed(
            ['scripts/php', 'vendor/bin/phpunit', ...$tests],
            Php::ROOT,
            ['LARAVEL_AI_FORM' => 'earlier'],
        ));
    }
}
