<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Procedures\ProcedureContext;
use Skillet\Laravel\ToolCall;
use Skillet\Laravel\UnavailableException;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\DraftAndCheck;
use Skillet\Tests\Laravel\Fixtures\RefundOrder;
use Skillet\Tests\Laravel\Fixtures\SpyTool;
use Skillet\Tests\Support\Folder;

final class ProcedureTest extends TestCase
{
    private SpyTool $refund;
    private SpyTool $wipe;

    protected function setUp(): void
    {
        parent::setUp();
        Skills::tools([$this->refund = new SpyTool(), $this->wipe = new SpyTool('wipe')]);
    }

    public function test_a_run_sends_the_preamble_the_procedure_and_the_arguments(): void
    {
        $fake = Skills::fake([new Completion('Refunded.', inputTokens: 5, outputTokens: 2)]);
        $result = (new RefundOrder())->run(new ProcedureContext(['order' => 1042, 'why' => 'für/x'], model: 'big'));

        [$request] = $fake->requests;
        self::assertMatchesRegularExpression('/^Carry out the procedure.*\n\n1\. Refund it\.$/', $request->system);
        self::assertSame(
            "Run the procedure [refund-order] with these arguments:\n{\"order\":1042,\"why\":\"für/x\"}",
            self::latest($request),
        );
        self::assertSame(['big', 'Refunded.', 7, ['skill' => 'refund-order']], [
            $request->model,
            $result->content,
            $result->totalTokens(),
            $result->meta,
        ]);
    }

    public function test_the_whitelist_holds_when_a_model_asks_for_another_tool(): void
    {
        $fake = Skills::fake([[new ToolCall('wipe'), self::load('refunds'), new ToolCall('refund')], 'Done.']);
        $conversation = Skills::conversation(tools: ['wipe'], values: ['tenant' => 1, 'user' => 1]);
        $result = (new RefundOrder())->run(new ProcedureContext(values: ['user' => 2], conversation: $conversation));

        self::assertSame(['refund'], array_column($fake->requests[0]->tools, 'name'));
        self::assertSame(['refund'], array_column($result->toolCalls, 'name'));
        self::assertSame([[], [[[], ['user' => 2, 'tenant' => 1]]]], [$this->wipe->calls, $this->refund->calls]);
    }

    public function test_a_whitelisted_name_that_does_not_exist_is_an_error_before_any_request(): void
    {
        $fake = Skills::fake([]);

        self::assertFails(
            UnavailableException::class,
            'Tool [refnud] does not exist. Known: refund, wipe.',
            static fn() => (new RefundOrder(['refnud']))->run(new ProcedureContext()),
        );
        self::assertSame([], $fake->requests);
    }

    public function test_a_run_sees_the_conversation_and_writes_to_it_only_if_it_persists(): void
    {
        $fake = Skills::fake(['Hello.', 'Quiet.', 'Loud.']);
        $conversation = Skills::conversation('Chat.');
        $conversation->prompt('Hi');
        $before = $conversation->history();

        (new RefundOrder())->run(new ProcedureContext(conversation: $conversation, persist: false));
        self::assertSame($before, $conversation->history());
        self::assertCount(3, $fake->requests[1]->messages);

        (new RefundOrder())->run(new ProcedureContext(conversation: $conversation));
        self::assertSame('Loud.', $conversation->history()['messages'][3]['content']);
    }

    public function test_an_override_takes_several_turns(): void
    {
        $fake = Skills::fake([
            new ToolCall('refund'),
            new Completion('Draft.', inputTokens: 1),
            new Completion('Final.', inputTokens: 2),
        ]);
        $result = app(DraftAndCheck::class)->run(new ProcedureContext(['to' => ['name' => 'the buyer']]));

        self::assertSame(['Draft for the buyer.', "Be brief.\n\nCheck it."], [
            self::latest($fake->requests[0]),
            $fake->requests[2]->system,
        ]);
        self::assertSame(['Final.', 3, 1, ['turns' => 2]], [
            $result->content,
            $result->inputTokens,
            count($result->toolCalls),
            $result->meta,
        ]);
    }

    public function test_a_failure_on_a_later_turn_lists_the_calls_of_earlier_ones(): void
    {
        Skills::fake([new ToolCall('refund'), 'Draft.', new ModelException('Down.')]);
        $failure = self::assertFails(
            ModelException::class,
            'Down.',
            static fn() => app(DraftAndCheck::class)->run(new ProcedureContext()),
        );

        self::assertSame(['refund'], array_column($failure->toolCalls, 'name'));
    }

    public function test_the_registry_builds_only_what_is_needed(): void
    {
        RefundOrder::$built = 0;
        config(['skills.procedures' => [RefundOrder::class]]);
        Skills::procedures([DraftAndCheck::class]);

        self::assertInstanceOf(DraftAndCheck::class, Skills::procedure('draft'));
        self::assertSame('Track a parcel.', Skills::procedure('shipping')->description());
        self::assertFails(
            UnavailableException::class,
            'Known: refund-order, draft, refunds, shipping.',
            static fn() => Skills::procedure('none')->run(new ProcedureContext()),
        );
        self::assertSame(0, RefundOrder::$built);
        self::assertNotSame(Skills::procedure('refund-order'), Skills::procedure(RefundOrder::class));
    }

    public function test_a_skill_gets_the_tools_that_the_app_grants_and_it_names_in_whole(): void
    {
        $granted = ['refund', new SpyTool('Bash'), new SpyTool('Read')];
        $cases = [
            'refund wipe' => ['refund'],
            '[Bash(git:*), Read]' => ['Read'],
            'Bash (git:*), REFUND' => [],
            '"*"' => [],
            '' => [],
            '[]' => [],
        ];
        foreach ($cases as $allowed => $expected) {
            $fake = Skills::fake([[new ToolCall('wipe'), new ToolCall('Bash')], 'Done.']);
            $procedure = Skills::procedure(
                Skill::parse(Folder::md("description: Job.\nallowed-tools: {$allowed}"), 'job'),
                $granted,
            );

            self::assertSame([], $procedure->run(new ProcedureContext())->toolCalls);
            self::assertSame([$expected, $expected], [
                $procedure->tools(),
                array_column($fake->requests[0]->tools, 'name'),
            ]);
        }
    }

    public function test_a_skill_reads_its_own_files_and_no_other_skill(): void
    {
        $this->skills(['refunds/SKILL.md' => Folder::md(
            "description: Refunds.\ndisable-model-invocation: true",
            'Refund $ARGUMENTS.',
        )]);
        $fake = Skills::fake([[self::load('refunds', 'policy.md'), self::load('shipping')], 'Done.']);
        $result = Skills::procedure('refunds')->run(new ProcedureContext(['order' => 7]));

        self::assertStringContainsString('Refund {"order":7}.', $fake->requests[0]->system);
        self::assertSame(
            ['Thirty days.', 'Skill [shipping] does not exist.'],
            array_column($result->toolCalls, 'result'),
        );
        Skills::assertLoaded('refunds');
    }

    public function test_what_is_disabled_cannot_run(): void
    {
        Skills::fake([]);
        $context = new ProcedureContext(conversation: Skills::conversation(disabled: ['refunds', 'refund-order']));
        config(['skills.disabled' => ['shipping']]);

        self::assertFails(UnavailableException::class, 'is disabled', static fn() => Skills::procedure('shipping'));
        self::assertFails(
            UnavailableException::class,
            'is disabled',
            static fn() => Skills::procedure('refunds')->run($context),
        );
        self::assertFails(
            UnavailableException::class,
            'is disabled',
            static fn() => (new RefundOrder())->run($context),
        );
        Skills::assertNotLoaded('refunds');
    }
}
