<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Laravel\Ai\Attributes\MaxSteps;
use Skillet\Laravel\Ai\Promptable;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Laravel\Fixtures\LimitedByAttribute;
use Skillet\Tests\Laravel\Fixtures\LimitedByMethod;
use Skillet\Tests\Laravel\Fixtures\PayOut;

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
}
