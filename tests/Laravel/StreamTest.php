<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Http\Client\Events\ResponseReceived;
use Illuminate\Support\Facades\Event;
use Illuminate\Support\Facades\Route;
use LogicException;
use PHPUnit\Framework\Attributes\DataProvider;
use RuntimeException;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\TextDelta;
use Skillet\Laravel\ToolCall;
use Skillet\Tests\Laravel\Fixtures\GuardedTool;
use Skillet\Tests\Laravel\Fixtures\ServesModel;
use Skillet\Tests\Laravel\Fixtures\SpyTool;
use Skillet\Tests\Support\ScriptedServer as Server;

final class StreamTest extends TestCase
{
    use ServesModel;

    private static function piece(?int $index, ?string $id, ?string $name, mixed $arguments): array
    {
        return ['tool_calls' => [
            array_filter(['index' => $index, 'id' => $id, 'function' => compact('name', 'arguments')], is_scalar(...))
                + ['function' => compact('name', 'arguments')],
        ]];
    }

    public function test_text_is_yielded_while_the_provider_still_holds_back_the_rest(): void
    {
        $server = $this->serve(Server::streams([['content' => 'He'], null, ['content' => 'llo']]));
        config(['skills.model.timeout' => 20]);
        $stream = Skills::conversation()->stream('Hi');
        self::assertSame([], $server->requests());

        $texts = [];
        foreach ($stream as $delta) {
            $texts[] = $delta->text;
            $server->release();
        }

        self::assertSame([['He', 'llo'], 'Hello'], [$texts, $stream->result()->content]);
        self::assertSame([true, ['include_usage' => true]], [
            $server->requests()[0]['json']['stream'],
            $server->requests()[0]['json']['stream_options'],
        ]);
    }

    public function test_it_has_the_retries_tokens_and_history_of_a_prompt(): void
    {
        $server = $this->serve(
            Server::calls(['a', 'refund', '{"order":1}'], ['b', 'LoadSkill', '{"name":"refunds"}']),
            Server::says('Fertig ü.'),
            ['status' => 503],
            Server::streams([": PROCESSING\n\n", "data: {\"error\":{\"code\":502}}\n\n"], null),
            Server::streams([
                self::piece(0, 'a', 'refund', ''),
                self::piece(1, 'b', 'LoadSkill', '{"name":'),
                self::piece(0, null, null, '{"order":1}'),
                self::piece(1, '', '', '"refunds"}'),
            ], 'tool_calls'),
            Server::streams([
                ['content' => 'Fertig '],
                'data:{"choices":[{"del',
                "ta\":{\"content\":\"ü.\"}}]}\r\n\r",
                "\n",
            ]),
        );
        [$plain, $streamed] = [
            Skills::conversation(tools: [new SpyTool()]),
            Skills::conversation(tools: [new SpyTool()]),
        ];
        $result = $plain->prompt('Go');
        $stream = $streamed->stream('Go');

        self::assertEquals(
            [...$result->toolCalls, new TextDelta('Fertig '), new TextDelta('ü.')],
            iterator_to_array($stream),
        );
        self::assertEquals($result, $stream->result());
        self::assertSame($plain->history(), $streamed->history());
        self::assertCount(6, $server->requests());
    }

    public function test_the_state_and_calls_of_gemini_deepseek_and_openrouter_are_put_together(): void
    {
        $detail = static fn($fields) => [
            'reasoning_details' => [['type' => 'reasoning.text', 'index' => 0, ...$fields]],
        ];
        $server = $this->serve(
            Server::streams([
                ['reasoning_content' => 'Let'],
                ['reasoning_content' => ' me'],
                $detail(['text' => 'Let', 'signature' => '']),
                $detail(['text' => ' ']),
                $detail(['text' => 'me']),
                $detail(['signature' => 'sig']),
                [
                    'reasoning_details' => [[
                        'type' => 'reasoning.encrypted',
                        'index' => 0,
                        'data' => 'x',
                        'meta' => (object) [],
                    ]],
                ],
                self::piece(null, 'a', 'refund', '{"order":'),
                self::piece(null, null, null, '1}'),
                ['tool_calls' => [['extra_content' => ['google' => ['thought_signature' => 's']]]]],
                self::piece(null, 'b', 'refund', ['order' => 2]),
                self::piece(null, '', 'refund', '{"order":3}'),
            ]),
            Server::streams([['content' => 'Done.']]),
        );
        $tool = new SpyTool();
        Skills::conversation(tools: [$tool])->stream('Go')->result();

        self::assertSame([1, 2, 3], data_get($tool->calls, '*.0.order'));
        self::assertSame(
            [['google' => ['thought_signature' => 's']], null, null],
            data_get($server->requests()[1], 'json.messages.1.tool_calls.*.extra_content'),
        );
        self::assertStringContainsString(
            '"reasoning_content":"Let me","reasoning_details":[{"type":"reasoning.text","index":0,"text":"Let me","signature":"sig"},{"type":"reasoning.encrypted","index":0,"data":"x","meta":{}}]',
            $server->requests()[1]['body'],
        );
    }

    public static function faults(): array
    {
        return [
            'no finish reason' => [[], 'cut off'],
            'done too early' => [["data: [DONE]\n\n"], 'cut off'],
            'half a chunk' => [['data: {"choices":[{"del'], 'cut off'],
            'half a call' => [[self::piece(0, 'a', 'refund', '{}')], 'cut off'],
            'an error' => [["data: {\"error\":{\"code\":502,\"message\":\"Upstream.\"}}\n\n"], 'status 502: Upstream.'],
            'no JSON' => [["data: <html>\n\n"], 'not a chat completion'],
            'silence' => [[null], 'did not answer'],
            'too much text' => [array_fill(0, 3, ['content' => str_repeat('x', 900)]), 'longer than'],
            'too long a line' => [[str_repeat('x', 3000), null], 'longer than'],
        ];
    }

    #[DataProvider('faults')]
    public function test_a_stream_that_breaks_is_not_repeated_and_leaves_the_history(array $then, string $message): void
    {
        $server = $this->serve(Server::streams([['content' => 'Ha'], ...$then], null));
        config(['skills.model.max_reply_bytes' => 2000, 'skills.model.timeout' => $then === [null] ? 2 : 30]);
        $conversation = Skills::conversation(tools: [$tool = new SpyTool()]);
        $stream = $conversation->stream('Go');

        self::assertFails(ModelException::class, $message, static fn() => [...$stream]);
        self::assertFails(ModelException::class, $message, $stream->result(...));
        self::assertSame([[], [], 1], [$conversation->history()['messages'], $tool->calls, count($server->requests())]);
    }

    public function test_a_listener_that_logs_responses_does_not_use_the_stream_up(): void
    {
        Event::listen(static fn(ResponseReceived $event) => $event->response->body());
        $server = $this->serve(Server::streams([['content' => 'One, '], ['content' => 'two.']]));

        self::assertSame(['One, ', 'two.'], array_column([...Skills::conversation()->stream('Count.')], 'text'));
        self::assertCount(1, $server->requests());
    }

    public function test_a_byte_order_mark_costs_no_text(): void
    {
        $server = $this->serve(Server::streams(["\u{FEFF}", ['content' => 'One.']]));

        self::assertSame('One.', Skills::conversation()->stream('Count.')->result()->content);
        self::assertCount(1, $server->requests());
    }

    public function test_the_envelopes_of_chunks_do_not_count_towards_the_limit(): void
    {
        $server = $this->serve(Server::streams(array_fill(0, 500, ['content' => 'x'])));
        config(['skills.model.max_reply_bytes' => 2000]);

        self::assertSame([500, 1], [
            strlen(Skills::conversation()->stream('Go')->result()->content),
            count($server->requests()),
        ]);
    }

    public function test_leaving_it_keeps_what_the_apps_tools_did_and_runs_no_more(): void
    {
        $fake = Skills::fake(['Never stored.', [new ToolCall('refund'), new ToolCall('refund')], 'Next.']);
        $conversation = Skills::conversation(tools: [$tool = new SpyTool()]);
        $stored = [];
        foreach (['One', 'Two'] as $prompt) {
            $stream = $conversation
                ->stream($prompt)
                ->finally(static function ($result) use ($conversation, &$stored) {
                    $conversation->keepLast(5);
                    $stored[] = [$result, array_column($conversation->history()['messages'], 'role')];
                });
            self::assertNotNull($stream->getIterator()->current());
        }

        self::assertSame([[null, []], [null, ['user', 'assistant', 'tool', 'tool']]], $stored);
        self::assertCount(1, $tool->calls);
        self::assertFails(LogicException::class, 'not read to its end', $stream->result(...));
        self::assertFails(LogicException::class, 'only once', static fn() => [...$stream]);
        $conversation->prompt('Three');
        self::assertSame(
            ['user', 'assistant', 'tool', 'tool', 'assistant', 'user'],
            array_column($fake->requests[2]->messages, 'role'),
        );
    }

    public function test_a_controller_returns_it_without_results_or_causes(): void
    {
        Skills::fake([
            [self::load('refunds'), new ToolCall('guarded', ['order' => 500])],
            "Two\n\nlines",
            new ModelException('Inner cause.', retryable: true),
        ]);
        Route::get('/', static fn() => Skills::conversation(tools: [new GuardedTool()])->stream('Go'));

        self::assertSame(
            "event: tool\ndata: {\"id\":\"call_1\",\"name\":\"LoadSkill\",\"failed\":false}\n\n"
            . "event: done\ndata: {\"content\":\"\",\"finish_reason\":\"approval\",\"pending\":[{\"id\":\"call_2\",\"name\":\"guarded\",\"arguments\":{\"order\":500}}]}\n\n",
            $this->get('/')->assertHeader('Content-Type', 'text/event-stream; charset=utf-8')->streamedContent(),
        );
        self::assertStringStartsWith(
            "event: text\ndata: {\"text\":\"Two\\n\\nlines\"}\n\nevent: done",
            $this->get('/')->streamedContent(),
        );
        self::assertSame("event: error\ndata: {\"retryable\":true}\n\n", $this->get('/')->streamedContent());
        self::assertStringContainsString('Inner cause.', $this->log());
    }

    public function test_a_tools_exception_fails_a_test_through_a_response_too(): void
    {
        Skills::fake([new ToolCall('refund')]);
        $tool = new SpyTool(work: static fn() => throw new RuntimeException('Bug.'));

        self::assertFails(
            RuntimeException::class,
            'Bug.',
            Skills::conversation(tools: [$tool])->stream('Go')->toResponse(request())->sendContent(...),
        );
    }
}
