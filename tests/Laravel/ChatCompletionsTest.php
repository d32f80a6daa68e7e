<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Support\Facades\Http;
use Illuminate\Support\Sleep;
use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\ModelException;
use Skillet\Tests\Laravel\Fixtures\ServesModel;
use Skillet\Tests\Laravel\Fixtures\SpyTool;
use Skillet\Tests\Support\ScriptedServer as Server;

/** Over real HTTP. */
final class ChatCompletionsTest extends TestCase
{
    use ServesModel;

    private static function failure(string $message): ModelException
    {
        return self::assertFails(ModelException::class, $message, static fn() => Skills::conversation()->prompt('Hi'));
    }

    public function test_a_model_loads_a_skill_reads_its_file_and_answers(): void
    {
        $server = $this->serve(
            Server::calls(['a', 'LoadSkill', '{"name": "refunds"}']),
            Server::calls(['b', 'LoadSkill', '{"name":"refunds","path":"policy.md"}'], ['c', 'refund', '']),
            Server::says('Yes.'),
        );

        $result = Skills::conversation('Be kind.', tools: [new SpyTool()], values: ['tenant' => 'acme'])->prompt(
            'Refund?',
        );

        self::assertSame(['Yes.', 300, 21, 321, FinishReason::Stop], [
            $result->content,
            $result->inputTokens,
            $result->outputTokens,
            $result->totalTokens(),
            $result->finishReason,
        ]);
        $last = $server->requests()[2];
        self::assertSame(['/v1/chat/completions', 'Bearer ' . self::CREDENTIAL, 'application/json', 'small'], [
            $last['uri'],
            $last['headers']['authorization'],
            $last['headers']['content-type'],
            $last['json']['model'],
        ]);
        self::assertSame(
            [
                ['role' => 'system', 'content' => 'Be kind.'],
                ['role' => 'user', 'content' => 'Refund?'],
                [
                    'role' => 'assistant',
                    'content' => null,
                    'tool_calls' => [[
                        'id' => 'a',
                        'type' => 'function',
                        'function' => ['name' => 'LoadSkill', 'arguments' => '{"name": "refunds"}'],
                    ]],
                ],
                ['role' => 'tool', 'content' => Skills::catalog()->get('refunds')->render(), 'tool_call_id' => 'a'],
            ],
            array_slice($last['json']['messages'], 0, 4),
        );
        self::assertSame(
            ['b' => 'Thirty days.', 'c' => 'refund done'],
            array_column(array_slice($last['json']['messages'], 5), 'content', 'tool_call_id'),
        );
        self::assertStringContainsString(
            '{"name":"refund","description":"The refund tool.","parameters":{"type":"object","properties":{}}}',
            $last['body'],
        );
        self::assertStringNotContainsString('acme', $last['body']);
    }

    public function test_what_is_not_set_is_not_sent(): void
    {
        $server = $this->serve(Server::says('Hello.'));
        config(['skills.model.key' => null]);
        Skills::conversation(skills: [], model: 'other')->prompt("caf\xE9");

        self::assertSame(
            '{"model":"other","messages":[{"role":"user","content":"caf?"}]}',
            $server->requests()[0]['body'],
        );
        self::assertArrayNotHasKey('authorization', $server->requests()[0]['headers']);
    }

    public function test_settings_work_as_people_type_them(): void
    {
        $server = $this->serve(...array_fill(0, 3, Server::says('Hello.')));
        config(['skills.model.key' => self::CREDENTIAL . "\r\n", 'skills.model.timeout' => '5']);
        foreach (['/v1/', '/v1/chat/completions ', '/v1?api-version=1'] as $typed) {
            config(['skills.model.url' => $server->url . $typed]);
            Skills::conversation()->prompt('Hi');
        }

        self::assertSame(
            ['/v1/chat/completions', '/v1/chat/completions', '/v1/chat/completions?api-version=1'],
            array_column($server->requests(), 'uri'),
        );
    }

    public function test_without_a_usable_configuration_there_is_a_message_and_no_request(): void
    {
        Http::fake();
        self::assertFalse(self::failure('Set SKILLS_MODEL_URL')->retryable);
        config(['skills.model' => ['url' => '127.0.0.1/v1', 'name' => 'small']]);
        self::failure('must be a base such as');
        config(['skills.model.url' => 'http://127.0.0.1/v1', 'skills.model.key' => "sk-one\ntwo"]);
        self::assertStringNotContainsString('sk-one', (string) self::failure('line break'));

        Http::assertNothingSent();
    }

    public static function answers(): array
    {
        return [
            'cut off' => [Server::says('Half', 'length'), 'Half', FinishReason::Length],
            "Mistral's cut off" => [Server::says('Half', 'model_length'), 'Half', FinishReason::Length],
            'an unknown reason' => [Server::says('Half', 'recitation'), 'Half', FinishReason::Unknown],
            "a reason of Skillet's own" => [Server::says('Half', 'approval'), 'Half', FinishReason::Unknown],
            'calls that are not there' => [Server::says('Half', 'tool_calls'), 'Half', FinishReason::Unknown],
            'filtered' => [Server::says(null, 'content_filter'), '', FinishReason::ContentFilter],
            'refused' => [
                Server::completion(['content' => null, 'refusal' => 'No.'], 'stop'),
                'No.',
                FinishReason::Stop,
            ],
            'in parts' => [
                Server::says([
                    ['type' => 'text', 'text' => 'A'],
                    ['type' => 'thinking'],
                    ['type' => 'text', 'text' => 'B'],
                ], 'eos'),
                'AB',
                FinishReason::Stop,
            ],
            'an error that is false' => [
                ['body' => [...Server::says('A')['body'], 'error' => false]],
                'A',
                FinishReason::Stop,
            ],
            'bare' => [
                ['body' => ['choices' => [['message' => ['content' => '0', 'tool_calls' => null]]]]],
                '0',
                FinishReason::Stop,
            ],
        ];
    }

    #[DataProvider('answers')]
    public function test_each_form_of_answer_is_understood(array $reply, string $content, FinishReason $reason): void
    {
        $server = $this->serve($reply);
        $result = Skills::conversation()->prompt('Hi');

        self::assertSame([$content, $reason, 1], [$result->content, $result->finishReason, count($server->requests())]);
    }

    public function test_sloppy_calls_leave_a_history_that_any_server_accepts(): void
    {
        $server = $this->serve(
            Server::calls(
                [null, 'refund', ['order' => 1]],
                ['x', 'refund', '{"order": 2'],
                ['x', 'refund', '[3]'],
                ['y', 'refund', '{}'],
                ['z', 'shop:wipe all', '{}'],
            ),
            Server::says('Done.'),
        );
        $tool = new SpyTool(required: ['order']);
        Skills::conversation(skills: [], tools: [$tool])->prompt('Go');

        $messages = $server->requests()[1]['json']['messages'];
        $asked = $messages[1];
        self::assertSame([[['order' => 1], []]], $tool->calls);
        self::assertSame('shop_wipe_all', $asked['tool_calls'][4]['function']['name']);
        self::assertSame(['{"order":1}', '{}', '{}', '{}', '{}'], data_get($asked, 'tool_calls.*.function.arguments'));
        self::assertSame(
            array_column($asked['tool_calls'], 'id'),
            array_unique(array_filter(array_column($messages, 'tool_call_id'))),
        );
        self::assertSame(
            [
                'refund done',
                'Tool [refund] did not run: its arguments must be a valid JSON object.',
                'Tool [refund] did not run: its arguments must be a valid JSON object.',
                'Tool [refund] did not run: its arguments do not fit its schema. order: The property order is required.',
                'Tool [shop:wipe all] does not exist. Available tools: refund.',
            ],
            array_column(array_slice($messages, 2), 'content'),
        );
    }

    public function test_retries_honour_retry_after_up_to_the_cap(): void
    {
        $this->freezeSecond();
        $server = $this->serve(
            ['status' => 500],
            ['status' => 429, 'headers' => ['Retry-After' => '2']],
            ['status' => 503, 'headers' => ['Retry-After' => now()->addSeconds(7)->toRfc822String()]],
            ['status' => 429, 'headers' => ['Retry-After' => '86400']],
            ['status' => 502, 'headers' => ['Retry-After' => 'soon']],
            Server::says('At last.'),
        );
        config(['skills.model.retries' => 5]);

        self::assertSame('At last.', Skills::conversation()->prompt('Hi')->content);
        self::assertCount(6, $server->requests());
        Sleep::assertSequence(array_map(static fn($wait) => Sleep::usleep($wait * 1000), [
            500,
            2000,
            7000,
            30_000,
            8000,
        ]));
    }

    /** @mago-expect lint:halstead A table. */
    public static function faults(): array
    {
        return [
            'overloaded' => [['status' => 503, 'body' => '<h1>Busy</h1>'], 'status 503: <h1>Busy', true, 3],
            'bad request' => [
                ['status' => 400, 'body' => ['error' => ['message' => 'Too long.']]],
                'status 400: Too long.',
                false,
                1,
            ],
            'no credit' => [
                ['status' => 429, 'body' => ['error' => ['message' => 'Pay.', 'code' => 'insufficient_quota']]],
                'Pay.',
                false,
                1,
            ],
            'no credit, by type' => [
                ['status' => 429, 'body' => ['error' => ['type' => 'insufficient_quota']]],
                'status 429',
                false,
                1,
            ],
            "Kimi's no credit" => [
                ['status' => 429, 'body' => ['error' => ['type' => 'exceeded_current_quota_error']]],
                'status 429',
                false,
                1,
            ],
            'request time-out' => [['status' => 408], 'status 408', true, 3],
            "Groq's slip" => [
                ['status' => 400, 'body' => ['error' => ['code' => 'tool_use_failed', 'message' => 'Slip.']]],
                'Slip.',
                true,
                3,
            ],
            "Gemini's list" => [
                ['status' => 400, 'body' => [['error' => ['message' => 'No signature.']]]],
                '400: No signature.',
                false,
                1,
            ],
            'a passing status under 200' => [
                ['body' => ['error' => ['code' => 502, 'message' => 'Down.']]],
                'status 502: Down.',
                true,
                3,
            ],
            'a final status in the choice' => [
                [
                    'body' => [
                        'choices' => [[
                            'message' => ['content' => 'Ha'],
                            'error' => ['code' => 402, 'message' => 'Pay.'],
                        ]],
                    ],
                ],
                'status 402: Pay.',
                false,
                1,
            ],
            "DeepSeek's overload" => [
                Server::says('Ha', 'insufficient_system_resource'),
                'insufficient_system_resource',
                true,
                3,
            ],
            "Gemini's malformed call" => [
                Server::says(null, 'function_call_filter: MALFORMED_FUNCTION_CALL'),
                'MALFORMED',
                true,
                3,
            ],
            'redirect' => [['status' => 307, 'headers' => ['Location' => '/elsewhere']], 'status 307', false, 1],
            'not JSON' => [['body' => '{"choices": [{"mess'], 'not a chat completion', true, 1],
            'an error under 200' => [['body' => ['error' => 'Upstream died.']], 'Upstream died.', true, 1],
            'no choices' => [['body' => ['choices' => []]], 'not a chat completion', true, 1],
            'cut connection' => [['headers' => ['Content-Length' => '999'], 'body' => '{'], 'did not answer', true, 1],
            'cut error' => [
                ['status' => 502, 'headers' => ['Content-Length' => '999'], 'body' => 'Bad'],
                'status 502',
                true,
                3,
            ],
            'time-out' => [['delay' => 5], 'did not answer', true, 1],
            'key echoed' => [
                ['status' => 401, 'body' => ['error' => ['message' => 'Bad key ' . self::CREDENTIAL]]],
                'Bad key [key]',
                false,
                1,
            ],
            'key echoed in other JSON' => [
                ['status' => 403, 'body' => ['detail' => str_repeat('x', 480) . self::CREDENTIAL]],
                '[key]',
                false,
                1,
            ],
        ];
    }

    #[DataProvider('faults')]
    public function test_a_fault_says_whether_a_retry_may_help_and_never_shows_the_key(
        array $reply,
        string $message,
        bool $retryable,
        int $requests,
    ): void {
        $server = $this->serve($reply, $reply, $reply);
        config(['skills.model.timeout' => array_key_exists('delay', $reply) ? 0.5 : 30]);

        $failure = self::failure($message);
        report($failure);

        self::assertSame([$retryable, $requests, null], [
            $failure->retryable,
            count($server->requests()),
            $failure->getPrevious(),
        ]);
        self::assertStringNotContainsString('sk-not', $this->log() . $failure);
    }

    public function test_a_server_that_is_gone_is_a_model_exception(): void
    {
        $this->serve();

        self::assertTrue(self::failure('did not answer')->retryable);
    }

    public function test_skills_ask_prints_the_calls_and_the_answer_as_text(): void
    {
        $server = $this->serve(
            Server::calls(['a', 'LoadSkill', '{"name":"refunds"}']),
            Server::says("<info>Yes</info>\e[2J"),
        );

        self::assertSame("→ LoadSkill {\"name\":\"refunds\"}\n<info>Yes</info>␛[2J\n200 tokens in, 14 out\n", $this->console('skills:ask', ['prompt' => [
            'Refund',
            '1042?',
        ]]));
        self::assertSame('Refund 1042?', $server->requests()[0]['json']['messages'][0]['content']);
        self::assertStringContainsString('status 418', $this->console(
            'skills:ask',
            ['prompt' => ['Again']],
            status: 1,
        ));
    }
}
