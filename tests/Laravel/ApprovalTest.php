<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use LogicException;
use Skillet\Laravel\ApprovalException;
use Skillet\Laravel\Conversation;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Models\RequestedCall;
use Skillet\Laravel\Procedures\ProcedureContext;
use Skillet\Laravel\Procedures\RunSkill;
use Skillet\Laravel\ToolCall;
use Skillet\Tests\Laravel\Fixtures\GuardedTool;
use Skillet\Tests\Laravel\Fixtures\RefundOrder;
use Skillet\Tests\Laravel\Fixtures\SpyTool;

final class ApprovalTest extends TestCase
{
    private GuardedTool $tool;

    protected function setUp(): void
    {
        parent::setUp();
        Skills::tools([$this->tool = new GuardedTool()]);
    }

    private static function refund(int|string $order, string $id = ''): ToolCall
    {
        return new ToolCall('guarded', ['order' => $order], $id);
    }

    private static function chat(?Conversation $copyOf = null): Conversation
    {
        return Skills::conversation(
            tools: ['guarded'],
            history: json_decode(json_encode($copyOf?->history() ?? []), associative: true),
        );
    }

    private static function paused(): Conversation
    {
        $conversation = self::chat();
        self::assertSame(FinishReason::Approval, $conversation->prompt('Refund')->finishReason);

        return $conversation;
    }

    public function test_earlier_calls_have_run_and_the_rest_wait_through_a_stored_history(): void
    {
        $fake = Skills::fake([array_map(self::refund(...), [1, '200', 3, 400, 500, 600]), 'Done.']);
        $restored = self::chat(self::paused());

        self::assertSame([1], $this->tool->refunded);
        self::assertEquals(
            [
                self::refund(200, 'call_2'),
                self::refund(400, 'call_4'),
                self::refund(500, 'call_5'),
                self::refund(600, 'call_6'),
            ],
            $restored->pending(),
        );
        self::assertSame(200, $restored->pending()[0]->arguments['order']);
        $result = $restored->resume(['call_2' => true, 'call_4' => 'false', 'call_6' => '1', 'other' => true]);

        self::assertSame([[1, 200, 3, 600], 'Done.', 3, []], [
            $this->tool->refunded,
            $result->content,
            count($result->toolCalls),
            $restored->pending(),
        ]);
        $denied = 'Tool [guarded] did not run: a person denied this call.';
        self::assertSame(
            ['Refunded 1.', 'Refunded 200.', 'Refunded 3.', $denied, $denied, 'Refunded 600.'],
            array_column(array_slice($fake->requests[1]->messages, 2), 'content'),
        );
    }

    public function test_an_approval_is_spent_once_and_another_pause_may_have_the_same_call_id(): void
    {
        Skills::fake([self::refund(200, 'call_0'), self::refund(300, 'call_0'), 'Done.', 'Done.']);
        [$first, $other] = [self::paused(), self::paused()];
        [$click, $again] = [self::chat($first), self::chat($first)];
        $click->resume(['call_0' => true]);

        self::assertFails(
            ApprovalException::class,
            'already been decided',
            static fn() => $again->resume(['call_0' => true]),
        );
        self::assertFails(
            ApprovalException::class,
            'already been decided',
            static fn() => $first->resume(['call_0' => true]),
        );
        self::assertFails(
            ApprovalException::class,
            'No call is waiting',
            static fn() => $click->resume(['call_0' => true]),
        );
        $other->resume(['call_0' => true]);
        self::assertSame([200, 300], $this->tool->refunded);
    }

    public function test_a_late_click_cannot_approve_the_next_call_that_has_its_id(): void
    {
        $fake = Skills::fake([self::refund(200, '0'), self::refund(300, '0'), self::refund(400, '0'), 'Done.']);
        $conversation = self::chat(self::paused());
        $conversation->resume(['0' => true]);
        $conversation->resume(['0' => true]);
        $restored = self::chat($conversation);
        $restored->resume([$restored->pending()[0]->id => true]);

        self::assertSame([200, 400], $this->tool->refunded);
        self::assertSame('0', $fake->requests[3]->messages[6]->callId);
    }

    public function test_a_new_prompt_denies_what_is_pending_for_every_copy(): void
    {
        $fake = Skills::fake([[self::refund(200), self::refund(2)], 'Fine.', 'Stale.']);
        $conversation = self::paused();
        $copy = self::chat($conversation);
        $conversation->prompt('Never mind');

        self::assertSame([], $conversation->pending());
        self::assertSame(
            ['user', 'assistant', 'tool', 'tool', 'assistant', 'user'],
            array_column($fake->requests[1]->messages, 'role'),
        );
        self::assertStringContainsString('denied', $fake->requests[1]->messages[2]->content);
        self::assertFails(ApprovalException::class, 'already', static fn() => $copy->resume(['call_1' => true]));
        $copy->prompt('And?');
        self::assertStringContainsString('decided elsewhere', $fake->requests[2]->messages[2]->content);
        self::assertSame([], $this->tool->refunded);
    }

    public function test_a_failure_keeps_the_pause_until_a_tool_has_run(): void
    {
        Skills::fake([self::refund(200), ...array_map(static fn() => new ModelException('Down.'), [1, 2, 3])]);
        $conversation = self::paused();
        $paused = $conversation->history();

        self::assertFails(ModelException::class, 'Down.', static fn() => $conversation->prompt('Wait'));
        self::assertFails(ModelException::class, 'Down.', static fn() => $conversation->resume([]));
        self::assertSame($paused, $conversation->history());
        self::assertFails(ModelException::class, 'Down.', static fn() => $conversation->resume(['call_1' => true]));

        self::assertSame([[], 'Refunded 200.'], [
            $conversation->pending(),
            $conversation->history()['messages'][2]['content'],
        ]);
        self::assertFails(
            ApprovalException::class,
            'already',
            static fn() => Skills::conversation(history: $paused)->resume(['call_1' => true]),
        );
    }

    public function test_a_waiting_call_is_checked_again_and_may_pause_again(): void
    {
        Skills::fake([new Completion(calls: [
            new RequestedCall('a', 'guarded', '{"order":200}'),
            new RequestedCall('b', 'refund', '{"order": 2'),
            new RequestedCall('c', 'guarded', '{"order":50}'),
        ])]);
        $spy = new SpyTool();
        $stricter = Skills::conversation(
            tools: ['guarded', $spy],
            values: ['free up to' => 10],
            history: self::paused()->history(),
        );

        self::assertSame(FinishReason::Approval, $stricter->resume(['a' => true, 'c' => true])->finishReason);
        self::assertSame([[200], [], ['c-1']], [
            $this->tool->refunded,
            $spy->calls,
            array_column($stricter->pending(), 'id'),
        ]);
    }

    public function test_inside_a_procedure_such_a_call_never_runs_and_the_caller_is_told(): void
    {
        $fake = Skills::fake([self::refund(200), 'Could not.']);

        self::assertSame("Could not.\n\n[Procedure [refund-order] may not have finished: approval.]", (new RunSkill([new RefundOrder([
            'guarded',
        ])]))->handle(['name' => 'refund-order'], []));
        self::assertStringContainsString('cannot be given here', self::latest($fake->requests[1]));
        self::assertSame([], $this->tool->refunded);
    }

    public function test_a_procedure_that_only_reads_leaves_the_pause_alone(): void
    {
        Skills::fake([self::refund(200), 'Summary.', 'Done.']);
        $conversation = self::paused();
        (new RefundOrder([]))->run(new ProcedureContext(conversation: $conversation, persist: false));
        $conversation->resume(['call_1' => true]);

        self::assertSame([200], $this->tool->refunded);
    }

    public function test_a_cache_that_keeps_nothing_is_refused(): void
    {
        Skills::fake([self::refund(200)]);
        config(['cache.default' => 'none', 'cache.stores.none' => ['driver' => 'null']]);

        self::assertFails(
            LogicException::class,
            'null store',
            static fn() => self::paused()->resume(['call_1' => true]),
        );
    }

    public function test_the_array_store_is_refused_in_a_web_request(): void
    {
        Skills::fake([self::refund(200)]);
        $conversation = self::paused();
        (fn() => $this->isRunningInConsole = false)->call($this->app);

        self::assertFails(
            LogicException::class,
            'array store',
            static fn() => $conversation->resume(['call_1' => true]),
        );
        self::assertSame([], $this->tool->refunded);
    }
}
