<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use InvalidArgumentException;
use LogicException;
use RuntimeException;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Testing\OutOfReplies;
use Skillet\Laravel\ToolCall;
use Skillet\Tests\Laravel\Fixtures\PayOut;
use Skillet\Tests\Laravel\Fixtures\SpyTool;

final class LoopTest extends TestCase
{
    public function test_tools_get_the_apps_values_and_no_model_or_history_does(): void
    {
        $fake = Skills::fake([
            [new ToolCall('refund', ['order' => 1]), new ToolCall('refund', ['order' => 2])],
            'Done.',
        ]);
        $tool = new SpyTool();
        $conversation = Skills::conversation(tools: [$tool], values: ['tenant' => 'acme']);

        $result = $conversation->prompt('Go');

        self::assertSame(
            [[['order' => 1], ['tenant' => 'acme']], [['order' => 2], ['tenant' => 'acme']]],
            $tool->calls,
        );
        self::assertEquals(new ToolCall('refund', ['order' => 2], 'call_2', 'refund done'), $result->toolCalls[1]);
        self::assertStringNotContainsString('acme', json_encode([$fake->requests, $conversation->history()]));
    }

    public function test_the_step_limit_ends_the_prompt_without_running_the_last_calls(): void
    {
        config(['skills.model.max_steps' => 2]);
        $fake = Skills::fake([new ToolCall('refund'), new ToolCall('refund'), 'Later.']);
        $tool = new SpyTool();
        $conversation = Skills::conversation(tools: [$tool]);

        self::assertSame(FinishReason::MaxSteps, $conversation->prompt('Go')->finishReason);
        self::assertCount(1, $tool->calls);
        $conversation->prompt('And?');
        self::assertSame(
            ['user', 'assistant', 'tool', 'assistant', 'tool', 'assistant', 'user'],
            array_column($fake->requests[2]->messages, 'role'),
        );
    }

    public function test_a_tool_that_throws_is_reported_and_its_message_stays_from_the_model(): void
    {
        $fake = Skills::fake([new ToolCall('refund'), 'Sorry.'])->allowToolFailures();
        $result = Skills::conversation(tools: [new SpyTool(
            work: static fn() => throw new RuntimeException('SQLSTATE secret'),
        )])->prompt('Go');

        self::assertSame('Tool [refund] failed.', self::latest($fake->requests[1]));
        self::assertTrue($result->toolCalls[0]->failed);
        self::assertStringContainsString('SQLSTATE secret', $this->log());
    }

    public function test_a_failed_prompt_leaves_the_history_as_it_was_while_no_tool_of_the_apps_has_run(): void
    {
        $fake = Skills::fake([
            'Hello.',
            [self::load('refunds'), new ToolCall('none')],
            new ModelException('Down.', retryable: true),
            self::load('refunds'),
            'Back.',
        ]);
        $conversation = Skills::conversation(tools: [new SpyTool()]);
        $conversation->prompt('Hi');
        $before = $conversation->history();

        $failure = self::assertFails(ModelException::class, 'Down.', static fn() => $conversation->prompt('Refund'));

        self::assertSame(['LoadSkill'], array_column($failure->toolCalls, 'name'));
        self::assertSame($before, $conversation->history());
        $conversation->prompt('Again');
        self::assertStringContainsString('<skill_content', self::latest($fake->requests[4]));
    }

    public function test_a_laravel_ai_tool_runs_and_pauses_for_approval(): void
    {
        $fake = Skills::fake([
            [new ToolCall('PayOut', ['amount' => 5]), new ToolCall('PayOut', ['amount' => 500])],
            'Done.',
        ]);
        $tool = new PayOut();
        $conversation = Skills::conversation(tools: [$tool]);

        self::assertSame(FinishReason::Approval, $conversation->prompt('Pay')->finishReason);
        self::assertSame([5], $tool->paid);
        $conversation->resume(['call_2' => true]);
        self::assertSame([5, 500], $tool->paid);
        self::assertCount(2, $fake->requests);
    }

    public function test_tools_come_as_instances_classes_or_registered_names(): void
    {
        $fake = Skills::fake(['Hi.']);
        config(['skills.tools' => [SpyTool::class]]);
        Skills::tools([new SpyTool('mail'), new SpyTool('unused')]);
        Skills::conversation(skills: [], tools: ['refund', 'mail', 'mail', PayOut::class])->prompt('Hi');

        self::assertSame(['refund', 'mail', 'PayOut'], array_column($fake->requests[0]->tools, 'name'));
    }

    public function test_unusable_tools_are_an_error_before_any_request(): void
    {
        $fake = Skills::fake([]);
        $cases = [
            'Two tools are named [LoadSkill]' => new SpyTool('LoadSkill'),
            'must be 1 to 64 letters' => new SpyTool('re fund'),
            'Tool [none] does not exist' => 'none',
            '[stdClass] is not a tool' => (object) [],
        ];
        foreach ($cases as $message => $tool) {
            self::assertFails(
                InvalidArgumentException::class,
                $message,
                static fn() => Skills::conversation(tools: [$tool])->prompt('Hi'),
            );
        }

        self::assertSame([], $fake->requests);
    }

    public function test_a_tool_cannot_prompt_its_own_conversation(): void
    {
        Skills::fake([new ToolCall('refund'), 'Done.']);
        $this->app->instance('chat', Skills::conversation(tools: [new SpyTool(work: static function () {
            self::assertFails(LogicException::class, 'middle of a prompt', static fn() => app('chat')->prompt('Inner'));

            return count(app('chat')->history()['messages']) . ' settled';
        })]));

        self::assertSame('0 settled', app('chat')->prompt('Go')->toolCalls[0]->result);
    }

    public function test_the_fake_throws_when_its_replies_run_out(): void
    {
        Skills::fake([static fn($request) => 'You said ' . self::latest($request)]);
        $conversation = Skills::conversation();

        self::assertSame('You said hi', $conversation->prompt('hi')->content);
        self::assertFails(OutOfReplies::class, 'asked for reply 2', static fn() => $conversation->prompt('more'));
    }
}
