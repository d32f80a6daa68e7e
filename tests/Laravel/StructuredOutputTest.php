<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Procedures\ProcedureContext;
use Skillet\Laravel\ToolCall;
use Skillet\Tests\Laravel\Fixtures\ServesModel;
use Skillet\Tests\Laravel\Fixtures\SpyTool;
use Skillet\Tests\Laravel\Fixtures\Verdict;
use Skillet\Tests\Support\ScriptedServer as Server;

final class StructuredOutputTest extends TestCase
{
    use ServesModel;

    public function test_the_schema_is_sent_and_the_data_is_checked(): void
    {
        $server = $this->serve(Server::says("```json\n{\"refund\": true, \"amount\": \"12.5\"}\n```"));

        self::assertSame(['refund' => true, 'amount' => 12.5], (new Verdict([]))->run(new ProcedureContext())->data);
        $sent = $server->requests()[0]['json'];
        self::assertSame(['json_schema', ['refund']], [
            $sent['response_format']['type'],
            $sent['response_format']['json_schema']['schema']['required'],
        ]);
        self::assertStringContainsString('"required":["refund"]', $sent['messages'][0]['content']);
    }

    public function test_the_provider_enforces_the_schema_only_once_no_call_is_wanted(): void
    {
        Skills::tools([new SpyTool()]);
        $server = $this->serve(
            Server::calls(['a', 'refund', '{}']),
            Server::says('Yes.'),
            Server::says('{"refund":true}'),
        );

        self::assertSame(['refund' => true], (new Verdict())->run(new ProcedureContext())->data);
        self::assertSame([null, null, 'json_schema'], data_get($server->requests(), '*.json.response_format.type'));
        self::assertStringContainsString(
            '"required":["refund"]',
            $server->requests()[0]['json']['messages'][0]['content'],
        );
    }

    #[TestWith(['Yes, refund it.', 'not a JSON object'])]
    #[TestWith(['', 'not a JSON object'])]
    #[TestWith(['[true]', 'not a JSON object'])]
    #[TestWith(['{"refund": true, "amount": 1e999}', 'not a JSON object'])]
    #[TestWith(['{"refund": "yes"}', 'refund: String value found'])]
    #[TestWith(['{"refund": true, "amount": -1}', 'amount: Must have a minimum'])]
    public function test_a_misfit_is_sent_back_once_with_the_reason_and_then_throws(
        string $answer,
        string $reason,
    ): void {
        config(['skills.model.max_steps' => 2]);
        Skills::tools([new SpyTool()]);
        $fake = Skills::fake([$answer, '{"refund": false}', new ToolCall('refund'), $answer, $answer]);
        $conversation = Skills::conversation();

        self::assertSame(
            ['refund' => false],
            (new Verdict())->run(new ProcedureContext(conversation: $conversation))->data,
        );
        self::assertStringContainsString($reason, self::latest($fake->requests[1]));
        self::assertSame('{"refund": false}', $conversation->history()['messages'][1]['content']);

        $failure = self::assertFails(
            ModelException::class,
            $reason,
            static fn() => (new Verdict())->run(new ProcedureContext()),
        );
        self::assertSame([1, 5], [count($failure->toolCalls), count($fake->requests)]);
    }
}
