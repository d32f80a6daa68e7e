<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\JsonSchema\JsonSchemaTypeFactory;
use Illuminate\Support\Facades\Event;
use Laravel\Ai\Events\PromptingAgent;
use Laravel\Ai\Skills\Skill as AiSkill;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use Laravel\Ai\Tools\Request;
use PHPUnit\Framework\AssertionFailedError;
use Skillet\Laravel\Ai\LoadSkill;
use Skillet\Laravel\Events\SkillFileRead;
use Skillet\Laravel\Events\SkillLoaded;
use Skillet\Laravel\Events\SkillRefused;
use Skillet\Laravel\Facades\Skills;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Laravel\Fixtures\PayOut;
use Skillet\Tests\Support\Folder;
use WeakReference;

final class AgentTest extends TestCase
{
    private static function names(LoadSkill $tool): array
    {
        return $tool->schema(new JsonSchemaTypeFactory())['name']->toArray()['enum'] ?? [];
    }

    public function test_the_trait_serves_an_agents_skills_beside_its_own_tools(): void
    {
        $payOut = new PayOut();
        [$own, $tool] = (new Agent([resource_path('skills')], [$payOut]))->toolsForPrompt();
        $schema = new JsonSchemaTypeFactory();

        self::assertSame($payOut, $own);
        self::assertSame('LoadSkill', class_basename($tool));
        self::assertStringEndsWith(
            "Available skills:\n- refunds: Refund an order.\n- shipping: Track a parcel.",
            $tool->description(),
        );
        self::assertSame('Thirty days.', $tool->handle(new Request(['name' => 'refunds', 'path' => 'policy.md'])));
        self::assertEquals(
            [
                'type' => 'object',
                'required' => ['name'],
                'properties' => [
                    'name' => [
                        'type' => 'string',
                        'description' => 'The name of the skill to load.',
                        'enum' => ['refunds', 'shipping'],
                    ],
                    'path' => [
                        'type' => 'string',
                        'description' => "A bundled file path listed by the skill, read instead of the skill's instructions.",
                    ],
                ],
            ],
            $schema->object($tool->schema($schema))->toArray(),
        );
    }

    public function test_no_tool_is_sent_when_there_is_no_skill_to_offer(): void
    {
        $hidden = new Skill('hidden', 'Hidden.', 'Body.', frontmatter: ['disable-model-invocation' => true]);
        foreach ([[], [base_path('missing')], [$hidden]] as $sources) {
            self::assertSame([], (new Agent($sources))->toolsForPrompt());
        }
    }

    public function test_a_closure_runs_once_a_prompt_and_only_if_the_tool_is_needed(): void
    {
        $runs = 0;
        $agent = new Agent([static function () use (&$runs) {
            return new Skill('run-' . ++$runs, 'Counts.', 'Body.');
        }]);

        $agent->maxSteps();
        self::assertSame(0, $runs);
        foreach (['run-1', 'run-2'] as $name) {
            [$tool] = $agent->toolsForPrompt();
            $tool->description();
            Event::dispatch(PromptingAgent::class);
            $agent->maxSteps();
            self::assertSame([$name], self::names($tool));
        }

        self::assertSame([], $agent->withTools([])->toolsForPrompt());
        Agent::fake();
        self::assertCount(1, $agent->withTools(static fn($tools) => $tools)->toolsForPrompt());
        self::assertSame(2, $runs);
    }

    public function test_with_tools_receives_the_skills_tool_and_a_plain_list_replaces_it(): void
    {
        $agent = new Agent([resource_path('skills')]);
        $classes = static fn() => array_map(get_class(...), $agent->toolsForPrompt());

        $agent->withTools(static fn(array $tools) => [new PayOut(), ...$tools]);
        self::assertSame([PayOut::class, LoadSkill::class], $classes());
        self::assertCount(2, Skills::catalog($agent));
        $agent->withTools([new PayOut()]);
        self::assertSame([PayOut::class], $classes());
        self::assertCount(0, Skills::catalog($agent));
    }

    public function test_a_declared_loader_and_the_agents_skills_become_one_tool(): void
    {
        $own = new AiSkill('own', 'Own.', 'Body.');
        foreach ([
            new LoadSkill(),
            new LaravelAiLoadSkill(),
            new LaravelAiLoadSkill([resource_path('skills')]),
        ] as $declared) {
            $agent = new Agent([$own], [$declared]);

            self::assertSame([['own', 'refunds', 'shipping']], array_map(self::names(...), $agent->toolsForPrompt()));
            self::assertSame(['own', 'refunds', 'shipping'], Skills::catalog($agent)->names());
        }

        // Without Skillet's trait, laravel/ai does the merging.
        self::assertSame([['own']], array_map(self::names(...), LaravelAiLoadSkill::mergeInto(
            [new LoadSkill([])],
            new Agent([$own]),
        )));
    }

    public function test_a_kept_tool_forgets_its_skills_between_prompts_requests_and_jobs(): void
    {
        $tool = new LoadSkill([static fn() => new Skill(config('tenant'), 'Private.', 'Body.')]);
        $boundaries = [
            'a' => $this->app->forgetScopedInstances(...),
            'b' => static fn() => Event::dispatch(PromptingAgent::class),
            'c' => static fn() => null,
        ];

        foreach ($boundaries as $tenant => $end) {
            config(['tenant' => $tenant]);
            self::assertSame([$tenant], self::names($tool));
            $end();
        }
    }

    public function test_a_prompt_keeps_no_agent_alive(): void
    {
        $agent = new Agent();
        $agent->sources = [static fn() => new Skill('a', $agent::class, 'Body.')];
        $agent->toolsForPrompt();
        $reference = WeakReference::create($agent);
        unset($agent);
        gc_collect_cycles();

        self::assertNull($reference->get());
    }

    public function test_the_tool_and_its_agent_survive_a_queue(): void
    {
        $this->folder->write(['resources/views/body.blade.php' => 'From {{ "a view" }}.']);
        $tool = new LoadSkill([
            resource_path('skills'),
            static fn() => new Skill(config('tenant'), 'Late.', 'Body.'),
            new AiSkill('view', 'A view.', view('body')),
        ]);
        config(['tenant' => 'web']);
        $tool->description();
        $queued = [
            serialize($tool),
            serialize((new Agent())->withTools([$tool])),
            serialize(new Agent(declared: [$tool])),
        ];

        config(['tenant' => 'worker']);
        foreach (array_map(unserialize(...), $queued) as $restored) {
            $restored = $restored instanceof Agent ? $restored->toolsForPrompt()[0] : $restored;
            self::assertSame(['refunds', 'shipping', 'view', 'worker'], self::names($restored));
            self::assertStringContainsString('From a view.', $restored->handle(new Request(['name' => 'view'])));
        }
        self::assertSame(['refunds', 'shipping'], self::names(unserialize(serialize(new LoadSkill()))));
    }

    public function test_loads_and_reads_and_refusals_are_events(): void
    {
        Event::fake();
        $tool = new LoadSkill();
        foreach ([
            ['refunds',  null],
            ['refunds',  'policy.md'],
            ['shipping', 'none.md'],
            ['none',     null],
        ] as [$name, $path]) {
            $tool->handle(new Request(['name' => $name, 'path' => $path]));
        }

        self::assertSame(['refunds'], Event::dispatched(SkillLoaded::class)->pluck('0.skill.name')->all());
        self::assertSame(['policy.md'], Event::dispatched(SkillFileRead::class)->pluck('0.path')->all());
        self::assertSame(
            [
                ['shipping', 'none.md', 'file-missing'],
                ['none',     null,      'skill-missing'],
            ],
            Event::dispatched(SkillRefused::class)
                ->map(static fn($args) => [$args[0]->name, $args[0]->path, $args[0]->code])
                ->values()
                ->all(),
        );
        Skills::assertLoaded('refunds');
        Skills::assertNotLoaded('shipping');
        self::assertFails(
            AssertionFailedError::class,
            'These were: refunds',
            static fn() => Skills::assertLoaded('shipping'),
        );
        self::assertFails(AssertionFailedError::class, 'was loaded', static fn() => Skills::assertNotLoaded('refunds'));

        $this->app->forgetScopedInstances();
        Skills::assertNotLoaded('refunds');
    }

    public function test_the_config_sets_the_budget_and_the_read_limit(): void
    {
        $this->skills(['secret/SKILL.md' => Folder::md('description: A parcel secret.')]);
        config(['skills.budget' => 80, 'skills.max_bytes' => 8, 'skills.disabled' => ['secret']]);
        $tool = new LoadSkill();

        self::assertLessThanOrEqual(80, mb_strlen($tool->description()));
        self::assertSame(['name', 'path', 'query'], array_keys($tool->schema(new JsonSchemaTypeFactory())));
        self::assertStringEndsWith("name:\n- shipping: Track a parcel.", $tool->handle(new Request([
            'query' => 'parcels',
        ])));
        self::assertStringEndsWith('policy.md#part=2]', $tool->handle(new Request([
            'name' => 'refunds',
            'path' => 'policy.md#part=1',
        ])));
    }
}
