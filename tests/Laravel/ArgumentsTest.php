<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\Support\Facades\Validator;
use Laravel\Ai\Contracts\Tool as LaravelAiTool;
use Laravel\Ai\Tools\Request;
use PHPUnit\Framework\Attributes\DataProvider;
use RuntimeException;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Models\RequestedCall;
use Skillet\Laravel\ToolCall;
use Skillet\Tests\Laravel\Fixtures\SpyTool;

final class ArgumentsTest extends TestCase
{
    /** The JSON, and what the tool gets or the model is told. */
    public static function arguments(): array
    {
        return [
            ['{"id": 1042}', ['id' => 1042]],
            ['{"id": "1042", "price": "1.5", "note": "007"}', ['id' => 1042, 'price' => 1.5, 'note' => '007']],
            ['{"id": 7.0, "price": "3", "extra": "5"}', ['id' => 7, 'price' => 3, 'extra' => '5']],
            [
                '{"id": 1, "lines": [{"count": "2"}], "either": "007"}',
                ['id' => 1, 'lines' => [['count' => 2]], 'either' => '007'],
            ],
            ['{"id": 1, "limit": "5", "note": null}', ['id' => 1, 'limit' => 5, 'note' => null]],
            ['{"id": 1, "colour": null, "gift": []}', ['id' => 1, 'colour' => null, 'gift' => []]],
            ['{"id": 1, "size": null}', 'size: NULL value found'],
            ['{"id": {"id": 1042}}', 'id: Object value found, but an integer is required.'],
            ['{"id": [1042]}', 'id: Array value found'],
            ['{"id": true}', 'id: Boolean value found'],
            ['{"id": null}', 'id: NULL value found'],
            ['{"id": ""}', 'id: String value found'],
            ['{"id": "1042abc"}', 'id: String value found'],
            ['{"id": "1.5"}', 'id: String value found'],
            ['{"id": 1.5}', 'id: Double value found'],
            ['{"id": 99999999999999999999}', 'id: String value found'],
            ['{"id": "0"}', 'id: Must have a minimum value'],
            ['{"id": 1, "price": "1e999"}', 'price: String value found'],
            ['{"id": 1, "note": 5}', 'note: Integer value found'],
            ['{"id": 1, "urgent": "false"}', 'urgent: String value found'],
            ['{"id": 1, "size": "XL"}', 'size: Does not have a value in the enumeration ["S","M"]'],
            ['{"id": 1, "lines": {"count": 2}}', 'lines: Object value found'],
            ['{"id": 1, "lines": [{"count": 2}, {}]}', 'lines[1].count: The property count is required'],
            'many problems' => ['{"id": 1, "lines": [' . str_repeat('1,', 14) . '1]}', 'And 5 more.'],
            'a flood of problems' => ['{"id": 1, "lines": [' . str_repeat('1,', 50_000) . '1]}', 'lines/0'],
        ];
    }

    #[DataProvider('arguments')]
    public function test_a_tool_runs_only_with_arguments_that_fit(string $json, array|string $expected): void
    {
        $tool = new class implements Tool {
            public ?array $got = null;

            public function name(): string
            {
                return 'order';
            }

            public function description(): string
            {
                return 'Orders.';
            }

            public function schema(JsonSchema $schema): array
            {
                return [
                    'id' => $schema->integer()->min(1)->required(),
                    'price' => $schema->number(),
                    'note' => $schema->string()->nullable(),
                    'urgent' => $schema->boolean(),
                    'size' => $schema->string()->enum(['S', 'M']),
                    'colour' => $schema->string()->enum(['red'])->nullable(),
                    'gift' => $schema->object(['to' => $schema->string()])->nullable(),
                    'lines' => $schema->array()->items($schema->object(['count' => $schema->integer()->required()])),
                    'either' => $schema->anyOf([$schema->integer(), $schema->string()]),
                    'limit' => $schema->anyOf([$schema->boolean(), $schema->integer()]),
                ];
            }

            public function handle(array $arguments, array $values): string
            {
                $this->got = $arguments;

                return 'Ran.';
            }
        };
        $fake = Skills::fake([new Completion(calls: [new RequestedCall('a', 'order', $json)]), 'Done.']);
        Skills::conversation(tools: [$tool])->prompt('Go');

        self::assertSame(is_array($expected) ? $expected : null, $tool->got);
        self::assertStringContainsString(is_array($expected) ? 'Ran.' : $expected, self::latest($fake->requests[1]));
    }

    public function test_a_validation_exceptions_messages_go_to_the_model_and_not_the_log(): void
    {
        $fake = Skills::fake([new ToolCall('refund'), 'Which order?']);
        $tool = new SpyTool(work: static fn($arguments) => Validator::validate($arguments, [
            'order' => 'required',
            'why' => 'required',
        ]));

        self::assertTrue(Skills::conversation(tools: [$tool])->prompt('Go')->toolCalls[0]->failed);
        self::assertStringEndsWith(
            'The order field is required. The why field is required.',
            self::latest($fake->requests[1]),
        );
        self::assertSame('', $this->log());
    }

    public function test_a_laravel_ai_tool_gets_its_call_id(): void
    {
        Skills::fake([new ToolCall('echo', id: 'call_abc'), 'Done.']);
        $tool = new class implements LaravelAiTool {
            public function name(): string
            {
                return 'echo';
            }

            public function description(): string
            {
                return 'Echoes.';
            }

            public function schema(JsonSchema $schema): array
            {
                return [];
            }

            public function handle(Request $request): string
            {
                return $request->toolCallId();
            }
        };

        self::assertSame('call_abc', Skills::conversation(tools: [$tool])->prompt('Go')->toolCalls[0]->result);
    }

    public function test_under_the_fake_a_tools_exception_fails_the_test(): void
    {
        Skills::fake([new ToolCall('refund'), 'Sorry.']);
        $tool = new SpyTool(work: static fn() => throw new RuntimeException('Bug.'));

        self::assertFails(
            RuntimeException::class,
            'Bug.',
            static fn() => Skills::conversation(tools: [$tool])->prompt('Go'),
        );
    }

    public function test_the_results_of_one_step_have_a_limit(): void
    {
        $this->skills(['refunds/big.md' => str_repeat('x', 250_000)]);
        $read = self::load('refunds', 'big.md');
        Skills::fake([[...array_fill(0, 63, $read), self::load('refunds', 'policy.md')], $read, 'Done.']);
        $results = array_column(Skills::conversation()->prompt('Go')->toolCalls, 'result');

        self::assertSame([0, 1, 2, 3, 4, 5, 6, 7, 64], array_keys($results, str_repeat('x', 250_000), strict: true));
        self::assertStringContainsString('may hold 2097152 bytes', $results[8]);
        self::assertSame('Thirty days.', $results[63]);
    }

    public function test_a_name_that_the_constructor_sets_is_the_one_that_registers(): void
    {
        $tool = new class implements Tool {
            private string $name = 'unset';

            public function __construct()
            {
                $this->name = 'search';
            }

            public function name(): string
            {
                return $this->name;
            }

            public function description(): string
            {
                return 'Searches.';
            }

            public function schema(JsonSchema $schema): array
            {
                return [];
            }

            public function handle(array $arguments, array $values): string
            {
                return 'Found.';
            }
        };
        Skills::tools([$tool::class]);
        Skills::fake([new ToolCall('search'), 'Done.']);

        self::assertSame('Found.', Skills::conversation(tools: ['search'])->prompt('Go')->toolCalls[0]->result);
    }
}
