<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\JsonSchema\JsonSchemaTypeFactory;
use Laravel\Ai\Tools\Request;
use Skillet\Laravel\Ai\RunSkill as AiRunSkill;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Procedures\RunSkill;
use Skillet\Laravel\Testing\OutOfReplies;
use Skillet\Laravel\ToolCall;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\RefundOrder;
use Skillet\Tests\Laravel\Fixtures\SpyTool;

final class RunSkillTest extends TestCase
{
    private SpyTool $refund;

    protected function setUp(): void
    {
        parent::setUp();
        Skills::tools([$this->refund = new SpyTool(), RunSkill::class]);
        Skills::procedures([RefundOrder::class]);
    }

    private static function running(string $name, array $args = []): ToolCall
    {
        return new ToolCall('RunSkill', ['name' => $name, 'args' => $args]);
    }

    public function test_a_model_runs_a_procedure_headless_with_the_callers_values_and_model(): void
    {
        $fake = Skills::fake([
            self::running('refund-order', ['order' => 7]),
            new ToolCall('refund'),
            new Completion('Refunded.', inputTokens: 10),
            new Completion('Done.', inputTokens: 1),
        ]);
        $conversation = Skills::conversation(
            tools: [new RunSkill(values: ['via' => 'chat'])],
            values: ['tenant' => 1],
            model: 'big',
        );
        $result = $conversation->prompt('Private words');

        self::assertSame([[[], ['via' => 'chat', 'tenant' => 1]]], $this->refund->calls);
        self::assertStringNotContainsString('Private words', self::everythingIn($fake->requests[1]));
        self::assertSame(['big', 'Refunded.', 11], [
            $fake->requests[1]->model,
            self::latest($fake->requests[3]),
            $result->inputTokens,
        ]);
        self::assertCount(4, $conversation->history()['messages']);
    }

    public function test_it_offers_only_registered_classes_or_what_the_app_lists(): void
    {
        $hidden = new Skill('hidden', 'Hidden.', 'Body.', frontmatter: ['disable-model-invocation' => true]);
        $listed = new RunSkill(['shipping', $hidden, new Skill('inline', 'Inline.', 'Body.')]);

        self::assertStringEndsWith("procedures:\n- refund-order: Refunds one order.", (new RunSkill())->description());
        self::assertStringEndsWith(
            "procedures:\n- shipping: Track a parcel.\n- inline: Inline.",
            $listed->description(),
        );
        foreach ([
            [new RunSkill(), 'shipping'],
            [new RunSkill(), RefundOrder::class],
            [$listed, 'hidden'],
            [$listed, 'refund-order'],
            [new RunSkill([]), 'refund-order'],
        ] as [$tool, $name]) {
            self::assertSame("Procedure [{$name}] does not exist.", $tool->handle(['name' => $name], []));
        }
        self::assertStringContainsString('must be a JSON object', $listed->handle([
            'name' => 'inline',
            'args' => 'seven',
        ], []));
    }

    public function test_what_a_conversation_disables_is_neither_offered_nor_run(): void
    {
        $fake = Skills::fake([[self::running('refund-order'), self::running('shipping')], 'No.']);
        $conversation = Skills::conversation(tools: [new RunSkill([RefundOrder::class, 'shipping'])]);
        array_map($conversation->skills()->disable(...), ['refund-order', 'shipping']);

        self::assertSame(
            ['Procedure [refund-order] does not exist.', 'Procedure [shipping] does not exist.'],
            array_column($conversation->prompt('Go')->toolCalls, 'result'),
        );
        self::assertDoesNotMatchRegularExpression('/refund-order|shipping/', self::everythingIn($fake->requests[0]));
    }

    public function test_nesting_has_a_limit(): void
    {
        $this->app->bind(RefundOrder::class, static fn() => new RefundOrder(['RunSkill']));
        $fake = Skills::fake([...array_fill(0, 4, self::running('refund-order')), '3', '2', '1', 'Done.', 'Again.']);

        self::assertSame('Done.', Skills::conversation(tools: ['RunSkill'])->prompt('Go')->content);
        self::assertStringContainsString('nest at most 3 deep', self::latest($fake->requests[4]));
        self::assertSame('Again.', (new RunSkill())->handle(['name' => 'refund-order'], []));
    }

    public function test_a_nested_failure_fails_the_prompt_and_lists_what_ran_inside(): void
    {
        $prompt = static fn() => Skills::conversation(tools: ['RunSkill'])->prompt('Go');
        Skills::fake([self::running('refund-order'), new ToolCall('refund'), new ModelException('Down.')]);
        self::assertSame(
            ['refund', 'RunSkill'],
            array_column(self::assertFails(ModelException::class, 'Down.', $prompt)->toolCalls, 'name'),
        );

        Skills::fake([self::running('refund-order')]);
        self::assertFails(OutOfReplies::class, 'reply 2', $prompt);
    }

    public function test_the_caller_is_told_when_a_run_did_not_finish(): void
    {
        config(['skills.model.max_steps' => 1]);
        Skills::fake([new ToolCall('refund')]);

        self::assertSame('[Procedure [refund-order] did not finish: max_steps.]', (new RunSkill())->handle([
            'name' => 'refund-order',
        ], []));
    }

    public function test_a_laravel_ai_agent_gets_the_same_tool(): void
    {
        $fake = Skills::fake([new ToolCall('refund'), 'Refunded.']);
        $tool = unserialize(serialize(new AiRunSkill(values: ['tenant' => 1])));

        self::assertSame(['refund-order'], $tool->schema(new JsonSchemaTypeFactory())['name']->toArray()['enum']);
        self::assertSame('Refunded.', $tool->handle(new Request(['name' => 'refund-order', 'args' => '{"order": 7}'])));
        self::assertStringEndsWith('{"order":7}', self::latest($fake->requests[0]));
        self::assertSame([[[], ['tenant' => 1]]], $this->refund->calls);
    }
}
