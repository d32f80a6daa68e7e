<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Closure;
use Laravel\Ai\Attributes\MaxSteps;
use Laravel\Ai\Attributes\RepairToolCalls;
use Laravel\Ai\Events\StreamingAgent;
use Laravel\Ai\Providers\Tools\ToolSearch;
use Laravel\Ai\Providers\Tools\WebSearch;
use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Laravel\Ai\LoadSkill;
use Skillet\Laravel\Ai\Promptable;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Laravel\Fixtures\LimitedByAttribute;
use Skillet\Tests\Laravel\Fixtures\LimitedByMethod;
use Skillet\Tests\Laravel\Fixtures\PayOut;
use stdClass;

final class StepLimitTest extends TestCase
{
    public function test_skills_add_steps_and_other_agents_keep_laravel_ais_default(): void
    {
        foreach ([0 => [5, 5], 1 => [2, 6], 4 => [6, 11], 30 => [25, 28]] as $tools => $expected) {
            $declared = array_fill(0, $tools, new PayOut());

            self::assertSame($expected, [
                (new Agent([], $declared))->maxSteps(),
                (new Agent([resource_path('skills')], $declared))->maxSteps(),
            ]);
        }
    }

    public function test_tools_given_at_run_time_count(): void
    {
        $agent = (new Agent())->withTools(array_fill(0, 10, new PayOut()));
        $agent->toolsForPrompt();

        self::assertSame(15, $agent->maxSteps());
    }

    public function test_deferred_tools_count_and_a_repair_keeps_its_step(): void
    {
        $ten = array_fill(0, 10, new PayOut());
        $steps = static fn(Agent $agent) => [$agent->maxSteps(), $agent->begin($agent->toolsForPrompt())];

        self::assertSame([15, 15], $steps(new Agent([], [new ToolSearch($ten)])));
        self::assertSame([20, 20], $steps(new Agent([], [new ToolSearch([...$ten, new LoadSkill()])])));
        self::assertSame([16, 16], $steps(new
            #[RepairToolCalls]
            class([], $ten) extends Agent {}));
        self::assertSame([6, 6], $steps(new
            #[RepairToolCalls]
            class extends Agent {}));
        self::assertSame([4, 4], $steps(new
            #[RepairToolCalls, MaxSteps(4)]
            class extends Agent {}));
    }

    public function test_tools_that_are_dropped_later_cost_no_step(): void
    {
        // laravel/ai gives 5 where the provider lacks the search, and counts a loader that has no skills.
        self::assertSame(5, (new Agent([], [new WebSearch()]))->maxSteps());
        $agent = new Agent([base_path('missing')], array_fill(0, 3, new PayOut()));
        $tools = $agent->toolsForPrompt();

        self::assertCount(3, $tools);
        self::assertSame(9, $agent->begin($tools));
    }

    public function test_each_open_stream_of_one_agent_has_its_own_limit(): void
    {
        $agent = new Agent();
        $many = $agent->withTools(array_fill(0, 10, new PayOut()))->toolsForPrompt();
        $few = $agent->withTools([new PayOut()])->toolsForPrompt();

        self::assertSame(15, $agent->maxSteps());
        self::assertSame(2, $agent->begin($few, StreamingAgent::class));
        self::assertSame(15, $agent->begin($many, StreamingAgent::class));
    }

    public function test_an_explicit_limit_wins(): void
    {
        $skills = [resource_path('skills')];
        $inheriting = new
            #[MaxSteps(9)]
            class extends LimitedByMethod {
                use Promptable;
            };

        self::assertSame(1, (new
            #[MaxSteps(1)]
            class($skills) extends Agent {})->maxSteps());
        self::assertSame(3, (new class($skills) extends LimitedByAttribute {})->maxSteps());
        self::assertSame(3, $inheriting->maxSteps());
        $inheriting->limit = null;
        self::assertSame(9, $inheriting->maxSteps());
    }

    public function test_a_parents_attribute_never_leaves_fewer_steps_than_laravel_ai_gave(): void
    {
        self::assertSame(
            15,
            (new class([], array_fill(0, 10, new PayOut())) extends LimitedByAttribute {})->maxSteps(),
        );
    }

    public static function eventsThatTellLittle(): iterable
    {
        yield 'none' => [static fn() => null];
        yield 'no payload' => [static fn() => event(StreamingAgent::class)];
        yield 'no prompt' => [static fn() => event(StreamingAgent::class, [new stdClass()])];
        yield 'no tools' => [
            static fn($agent) => event(StreamingAgent::class, [(object) ['prompt' => (object) ['agent' => $agent]]]),
        ];
    }

    #[DataProvider('eventsThatTellLittle')]
    public function test_a_reused_agent_gets_each_prompts_limit_and_no_open_stream_gets_too_few(Closure $announce): void
    {
        $agent = new Agent([resource_path('skills')]);
        $open = static fn(int $tools) => $agent
            ->withTools(static fn($own) => [...$own, ...array_fill(0, $tools, new PayOut())])
            ->toolsForPrompt();
        $begin = static function () use ($agent, $announce) {
            $announce($agent);

            return $agent->maxSteps();
        };
        foreach ([9 => 18, 1 => 6, 5 => 12] as $tools => $steps) {
            $open($tools);
            self::assertSame([$steps, $steps], [$begin(), $begin()], 'The second is a failover.');
        }
        foreach ([[9, 1], [1, 9]] as $streams) {
            array_map($open, $streams);
            self::assertSame([18, 18], [$begin(), $begin()]);
        }
        $open(1);
        self::assertSame(6, $begin());
        self::assertSame(15, $agent->withTools(array_fill(0, 10, new PayOut()))->maxSteps());
    }
}
