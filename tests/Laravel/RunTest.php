<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Fiber;
use Illuminate\Support\Facades\Event;
use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\Events\SkillFileRead;
use Skillet\Laravel\Events\SkillLoaded;
use Skillet\Laravel\Events\SkillRefused;
use Skillet\Laravel\Events\StepCompleted;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Models\ModelRequest;
use Skillet\Laravel\Models\RequestedCall;
use Skillet\Laravel\Procedures\ProcedureContext;
use Skillet\Laravel\Procedures\RunSkill;
use Skillet\Laravel\Result;
use Skillet\Laravel\ToolCall;
use Skillet\Laravel\UnavailableException;
use Skillet\Tests\Laravel\Fixtures\DraftAndCheck;
use Skillet\Tests\Laravel\Fixtures\GuardedTool;
use Skillet\Tests\Laravel\Fixtures\RefundOrder;
use Skillet\Tests\Laravel\Fixtures\SpyTool;

/** What belongs to one run, and stays there. */
final class RunTest extends TestCase
{
    private SpyTool $refund;

    protected function setUp(): void
    {
        parent::setUp();
        Skills::tools([$this->refund = new SpyTool(work: static fn() => Fiber::getCurrent() === null
                ? null
                : Fiber::suspend())]);
        Skills::procedures([RefundOrder::class]);
    }

    public function test_conversations_in_interleaved_fibers_share_nothing(): void
    {
        Skills::fake(array_fill(0, 20, static function ($request) {
            Fiber::suspend();
            $call = $request->system === '' ? ['RunSkill', '{"name":"refund-order"}'] : ['refund', '{}'];
            $calls = count($request->messages) === 1 ? [new RequestedCall('', ...$call)] : [];

            return new Completion(self::latest($request), $calls, inputTokens: (int) $request->model);
        }));
        $tool = new RunSkill();
        $fibers = array_map(
            static fn($tenant) => new Fiber(
                static fn() => Skills::conversation(
                    disabled: $tenant === 10 ? ['refund-order'] : [],
                    tools: [$tool],
                    values: ['tenant' => $tenant],
                    model: (string) $tenant,
                )->prompt('Go'),
            ),
            [1, 10, 100],
        );
        array_map(static fn($fiber) => $fiber->start(), $fibers);
        foreach (range(1, 6) as $_) {
            array_map(static fn($fiber) => $fiber->isSuspended() ? $fiber->resume() : null, $fibers);
        }

        $results = array_map(static fn($fiber) => $fiber->getReturn(), $fibers);
        self::assertSame([4, 20, 400], array_column($results, 'inputTokens'));
        self::assertSame(
            ['refund done', 'Procedure [refund-order] does not exist.', 'refund done'],
            array_column($results, 'content'),
        );
        self::assertSame([1, 100], data_get($this->refund->calls, '*.1.tenant'));
    }

    public function test_a_run_that_an_apps_tool_starts_counts_and_heeds_what_is_disabled(): void
    {
        Skills::fake([
            new ToolCall('own'),
            new Completion('Inner.', inputTokens: 5),
            new Completion('Done.', inputTokens: 1),
        ]);
        $own = new SpyTool('own', static function () {
            self::assertFails(
                UnavailableException::class,
                'disabled',
                static fn() => Skills::procedure('shipping')->run(new ProcedureContext()),
            );

            return Skills::procedure('refund-order')->run(new ProcedureContext())->content;
        });

        self::assertSame(6, Skills::conversation(disabled: ['shipping'], tools: [$own])->prompt('Go')->inputTokens);
    }

    public function test_a_reused_context_reports_only_this_runs_calls(): void
    {
        $context = new ProcedureContext();
        $call = static fn($order) => new ToolCall('refund', compact('order'));
        $ordersOf = static fn($failure) => data_get($failure->toolCalls, '*.arguments.order');
        [$single, $double] = [new RefundOrder(), app(DraftAndCheck::class)];

        Skills::fake([$call(1), 'Done.', $call(2), 'Draft.', 'Checked.']);
        $single->run($context);
        $double->run($context);
        foreach ([[$single, [3]], [$single, [4]], [$double, [5, 6]], [$double, [7, 8]]] as [$procedure, $orders]) {
            Skills::fake([
                ...array_map($call, $orders),
                ...($procedure === $double ? ['Draft.'] : []),
                new ModelException('Down.'),
            ]);

            self::assertSame(
                $orders,
                $ordersOf(self::assertFails(ModelException::class, 'Down.', static fn() => $procedure->run($context))),
            );
        }
    }

    public function test_a_context_that_a_loop_reuses_after_a_success_reports_only_the_last_run(): void
    {
        $wrapping = new class extends RefundOrder {
            public function run(ProcedureContext $context): Result
            {
                return parent::run($context);
            }
        };
        $endingInATurn = new class extends RefundOrder {
            public function run(ProcedureContext $context): Result
            {
                return $this->turn($context, $this->turn($context, 'Draft it.')->content);
            }
        };
        foreach ([[$wrapping, []], [$endingInATurn, ['Draft.']], [app(DraftAndCheck::class), ['Draft.']]] as [
            $procedure,
            $draft,
        ]) {
            $run = static fn($order, $end) => [new ToolCall('refund', compact('order')), ...$draft, $end];
            Skills::fake([...$run(1, 'Done.'), ...$run(2, 'Done.'), ...$run(3, new ModelException('Down.'))]);
            $context = new ProcedureContext();
            $failure = self::assertFails(
                ModelException::class,
                'Down.',
                static fn() => array_map(static fn() => $procedure->run($context), range(1, 3)),
            );

            self::assertSame([3], data_get($failure->toolCalls, '*.arguments.order'));
        }
    }

    #[TestWith([['Refund 1.', 'Refund 2.', 'Refund 3.']])]
    #[TestWith([['Refund the next.', 'Refund the next.', 'Refund the next.']])]
    public function test_turns_in_a_loop_are_one_run(array $prompts): void
    {
        $batch = new class extends RefundOrder {
            public function run(ProcedureContext $context): Result
            {
                return Result::from(array_map(fn($prompt) => $this->turn($context, $prompt), $context->args));
            }
        };
        $done = new Completion('Done.', inputTokens: 2);
        Skills::fake([new ToolCall('refund'), $done, new ToolCall('refund'), $done, new ModelException('Down.')]);
        $failure = self::assertFails(
            ModelException::class,
            'Down.',
            static fn() => $batch->run(new ProcedureContext($prompts)),
        );

        self::assertSame([2, 4], [count($failure->toolCalls), $failure->inputTokens]);
    }

    public function test_a_failed_prompt_keeps_the_calls_once_a_tool_of_the_apps_has_run(): void
    {
        $fake = Skills::fake([
            new ToolCall('refund'),
            self::load('refunds', 'policy.md'),
            [new ToolCall('RunSkill', ['name' => 'refund-order']), new ToolCall('refund')],
            new ToolCall('refund'),
            new ModelException('Down.'),
            'It went through.',
        ]);
        $conversation = Skills::conversation(tools: ['refund', new RunSkill()]);
        self::assertFails(ModelException::class, 'Down.', static fn() => $conversation->prompt('Go'));
        Skills::conversation(history: $conversation->history())->prompt('And?');

        self::assertSame(
            [
                'Go',
                '',
                'refund done',
                '',
                'Thirty days.',
                '',
                'Tool [RunSkill] failed, after these calls had run inside it: refund.',
                'This call has no result: the prompt was interrupted.',
                '[No reply.]',
                'And?',
            ],
            array_column($fake->requests[5]->messages, 'content'),
        );
    }

    public function test_every_event_names_its_run_which_outlasts_a_pause(): void
    {
        Event::fake();
        Skills::fake([
            [self::load('refunds', 'policy.md'), self::load('nothing'), new ToolCall('guarded', ['order' => 500])],
            new ToolCall('RunSkill', ['name' => 'shipping']),
            'Inner.',
            'Done.',
            'Next.',
        ]);
        $conversation = Skills::conversation(
            preload: ['refunds'],
            tools: [new GuardedTool(), new RunSkill(['shipping'], ['via' => 'tool'])],
            values: ['tenant' => 7],
        );
        $conversation->prompt('Go');
        $conversation->resume([]);
        $conversation->invoke('shipping');

        $runs = static fn($event) => Event::dispatched($event)->pluck('0.run')->all();
        [$first, $resumed, $nested, $last, $next] = $runs(StepCompleted::class);
        self::assertSame([$first->id, $first->id, $first->id], [$resumed->id, $last->id, $nested->parent->id]);
        self::assertCount(3, array_unique([$first->id, $nested->id, $next->id]));
        self::assertSame([['tenant' => 7], ['via' => 'tool', 'tenant' => 7], 'shipping'], [
            $first->values,
            $nested->values,
            $nested->procedure,
        ]);
        self::assertSame(
            [[$first, $nested, $next], [$first], [$first]],
            array_map($runs, [SkillLoaded::class, SkillFileRead::class, SkillRefused::class]),
        );
        Event::assertDispatched(
            static fn(SkillRefused $event) => [$event->name, $event->code] === ['nothing', 'skill-missing'],
        );
    }

    public function test_run_skill_never_passes_an_unfinished_run_on_as_complete(): void
    {
        $run = static fn($procedure) => (new RunSkill([$procedure]))->handle(['name' => $procedure->name()], []);
        Skills::fake([
            new Completion('Half', finishReason: FinishReason::Length),
            'Checked.',
            new Completion('Hm', finishReason: FinishReason::Unknown),
            '',
            new ToolCall('refund'),
            'Forced.',
        ]);

        self::assertSame(
            "Checked.\n\n[Procedure [draft] may not have finished: length.]",
            $run(app(DraftAndCheck::class)),
        );
        self::assertStringEndsWith('did not finish: unknown.]', $run(new RefundOrder()));
        self::assertStringEndsWith('it gave no answer.]', $run(new RefundOrder()));
        config(['skills.model.max_steps' => 2]);
        self::assertStringEndsWith('may not have finished: max_steps.]', $run(new RefundOrder()));
    }

    public function test_an_apps_own_model_without_streaming_prompts_and_streams(): void
    {
        $model = new class implements Model {
            public function complete(ModelRequest $request): Completion
            {
                $names = array_map(static fn(Message $message) => array_map(
                    static fn($call) => $call->name,
                    $message->calls,
                ), $request->messages);

                return (
                    count($names) === 1
                        ? new Completion('', [new RequestedCall('a', 'refund', '{}')], FinishReason::Stop, 1, 2)
                        : new Completion("Called {$names[1][0]}.")
                );
            }
        };

        self::assertSame(
            'Called refund.',
            [...Skills::conversation(tools: ['refund'], model: $model)->stream('Go')][1]->text,
        );
        $this->app->instance(Model::class, $model);
        self::assertSame(3, Skills::conversation(tools: ['refund'])->prompt('Go')->totalTokens());
        Skills::fake(['Faked.']);
        self::assertSame('Faked.', Skills::conversation(model: $model)->prompt('Go')->content);
    }
}
