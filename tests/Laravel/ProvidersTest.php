<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Support\Facades\Event;
use Illuminate\Support\Facades\Http;
use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Laravel\Events\StepCompleted;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Procedures\ProcedureContext;
use Skillet\Laravel\Procedures\RunSkill;
use Skillet\Tests\Laravel\Fixtures\RefundOrder;
use Skillet\Tests\Laravel\Fixtures\ServesModel;
use Skillet\Tests\Laravel\Fixtures\SpyTool;
use Skillet\Tests\Support\ScriptedServer as Server;
use Symfony\Component\VarDumper\Cloner\VarCloner;
use Symfony\Component\VarDumper\Dumper\CliDumper;
use Throwable;

/** What providers send and refuse, over real HTTP. */
final class ProvidersTest extends TestCase
{
    use ServesModel;

    public function test_a_providers_state_goes_back_unchanged_through_a_stored_history(): void
    {
        $state = '"reasoning_content":"","reasoning_details":[{"type":"reasoning.encrypted","meta":{},"list":[]}]';
        $call = '{"id":"a","type":"function","function":{"name":"LoadSkill","arguments":"{}"},"extra_content":{"google":{"thought_signature":"c2ln","more":{}}}}';
        $server = $this->serve(
            ['body' => "{\"choices\":[{\"message\":{\"tool_calls\":[{$call}],{$state},\"annotations\":[]}}]}"],
            Server::completion(['content' => 'Yes.', 'reasoning_content' => null], 'stop'),
            Server::says('Again.'),
        );
        $first = Skills::conversation();
        $first->prompt('Hi');
        Skills::conversation(history: json_decode(json_encode($first->history()), associative: true))->prompt('More');

        foreach ([1, 2] as $step) {
            self::assertStringContainsString("\"tool_calls\":[{$call}],{$state}}", $server->requests()[$step]['body']);
        }
        self::assertSame(['role' => 'assistant', 'content' => 'Yes.'], $server->requests()[2]['json']['messages'][3]);
    }

    public function test_an_empty_reply_spoils_nothing_and_text_beside_a_call_is_then_the_answer(): void
    {
        $beside = Server::calls(['a', 'refund', '{}']);
        $beside['body']['choices'][0]['message']['content'] = 'It is refunded.';
        $server = $this->serve($beside, Server::says(null), Server::says(" \n"), Server::says('Fine.'));
        $conversation = Skills::conversation(tools: [new SpyTool()]);

        self::assertSame('It is refunded.', $conversation->prompt('One')->content);
        self::assertSame('', trim($conversation->prompt('Two')->content));
        $conversation->prompt('Three');
        self::assertSame(
            ['One', 'It is refunded.', 'refund done', '[No reply.]', 'Two', '[No reply.]', 'Three'],
            array_column($server->requests()[3]['json']['messages'], 'content'),
        );
    }

    public function test_the_last_step_asks_for_an_answer(): void
    {
        $server = $this->serve(Server::calls(['a', 'refund', '{}']), Server::says('Done.'), Server::says('Plain.'));
        config(['skills.model.max_steps' => 2, 'skills.model.options' => ['tool_choice' => 'required']]);

        self::assertSame(FinishReason::Stop, Skills::conversation(tools: [new SpyTool()])->prompt('Go')->finishReason);
        Skills::conversation(skills: [])->prompt('Go');
        self::assertSame(['required', 'none', null], data_get($server->requests(), '*.json.tool_choice'));
    }

    public function test_options_and_headers_come_from_the_config_a_conversation_and_a_context(): void
    {
        $server = $this->serve(Server::says('Done.'));
        config([
            'skills.model.options' => [
                'temperature' => 1,
                'seed' => 1,
                'top_p' => 1,
                'user' => 'app',
                'stream' => true,
                'messages' => [],
            ],
            'skills.model.headers' => ['X-A' => 'config', 'X-B' => 'config', 'X-C' => 'config', 'X-Unset' => null],
        ]);
        $conversation = Skills::conversation(options: ['seed' => 2, 'top_p' => 2], headers: [
            'x-b' => 'chat',
            'X-C' => 'chat',
        ]);
        (new RefundOrder([]))->run(new ProcedureContext(
            conversation: $conversation,
            options: ['top_p' => 0.5, 'temperature' => null],
            headers: ['x-c' => 'context'],
        ));

        ['json' => $json, 'headers' => $headers] = $server->requests()[0];
        self::assertCount(2, $json['messages']);
        self::assertEquals(
            ['model' => 'small', 'seed' => 2, 'top_p' => 0.5, 'user' => 'app'],
            collect($json)->except('messages')->all(),
        );
        self::assertSame(
            ['x-a' => 'config', 'x-b' => 'chat', 'x-c' => 'context'],
            collect($headers)->only('x-a', 'x-b', 'x-c', 'x-unset')->all(),
        );
    }

    public function test_a_tenants_model_gets_nothing_of_the_apps_and_serves_nested_runs(): void
    {
        $app = $this->serve();
        config(['skills.model.headers' => ['X-App' => 'ours'], 'skills.model.options' => ['user' => 'app']]);
        $tenant = new Server([
            Server::calls(['a', 'RunSkill', '{"name":"job"}']),
            ...array_fill(0, 3, Server::says('Done.')),
        ]);
        $conversation = Skills::conversation(
            skills: [['name' => 'job', 'markdown' => "---\ndescription: A job.\n---\nWork."]],
            tools: [new RunSkill(['job'])],
            model: Skills::model($tenant->url, 'theirs', options: ['seed' => 3], headers: ['api-key' => 'their-key']),
        );
        $conversation->prompt('Go');
        (new RefundOrder([]))->run(new ProcedureContext(conversation: $conversation, model: 'their-other'));

        self::assertSame([], $app->requests());
        self::assertSame(['theirs', 'theirs', 'theirs', 'their-other'], data_get($tenant->requests(), '*.json.model'));
        self::assertSame([3, 3, 3, 3], data_get($tenant->requests(), '*.json.seed'));
        self::assertSame(array_fill(0, 4, 'their-key'), data_get($tenant->requests(), '*.headers.api-key'));
        self::assertDoesNotMatchRegularExpression('/authorization|ours|"app"/', json_encode($tenant->requests()));
    }

    public function test_a_tenants_secrets_reach_no_message_log_dump_or_trace(): void
    {
        ini_set('zend.exception_ignore_args', '0');
        $echo = ['status' => 401, 'body' => ['error' => ['message' => 'Bad hush-key-1, hush-header-2, hush-query-3']]];
        $server = new Server([$echo, $echo, ['delay' => 1]]);
        config(['skills.model.timeout' => 0.3]);
        $model = Skills::model("{$server->url}/v1?key=hush-query-3", 'm', 'hush-key-1', headers: [
            'X-Key' => 'Bearer hush-header-2',
        ]);
        $conversation = Skills::conversation(model: $model);
        $badHeader = Skills::conversation(model: Skills::model($server->url, 'm', headers: ['X-Key' => "hush\nhush"]));
        $cloner = new VarCloner();
        $cloner->setMaxItems(-1);

        $shown = print_r($conversation, return: true) . var_export($model, return: true) . json_encode($model);
        foreach ([
            static fn() => $conversation->prompt('Hi'),
            static fn() => $conversation->stream('Hi')->result(),
            static fn() => $conversation->prompt('Hi'),
            static fn() => $conversation->stream('Hi')->result(),
            static fn() => $badHeader->prompt('Hi'),
        ] as $work) {
            $failure = self::assertFails(ModelException::class, 'model', $work);
            report($failure);
            $ours = array_filter($failure->getTrace(), static fn($frame) => str_starts_with(
                $frame['class'] ?? '',
                'Skillet\Laravel',
            ));
            $shown .= $failure . (new CliDumper())->dump($cloner->cloneVar([$model, $ours]), true);
        }
        foreach ([
            static fn() => Skills::model(null, 'm', 'hush-key-1'),
            static fn() => Skills::conversation(preload: ['nothing'], headers: ['X-Key' => 'hush-header-2']),
            static fn() => serialize(new ProcedureContext(model: $model)),
        ] as $work) {
            $trace = collect(self::assertFails(Throwable::class, '', $work)->getTrace());
            $shown .= print_r(
                $trace->takeUntil(static fn($frame) => ($frame['class'] ?? '') === self::class)->all(),
                return: true,
            );
        }
        ini_restore('zend.exception_ignore_args');

        self::assertStringContainsString('Bad [key], [key], [key]', $shown);
        self::assertStringNotContainsString('hush', $shown . $this->log());
    }

    public static function garbled(): array
    {
        $message = static fn($json) => "{\"choices\":[{\"message\":{$json}}],\"usage\":{\"prompt_tokens\":5}}";
        $calls = static fn($json) => $message("{\"tool_calls\":{$json}}");
        $usage =
            static fn($count) => "{\"choices\":[{\"message\":{\"content\":\"x\"}}],\"usage\":{\"prompt_tokens\":{$count}}}";

        return [
            'infinity in an object' => [$calls('[{"function":{"name":"refund","arguments":{"order":1e999}}}]'), 105],
            'infinity in a text' => [
                $calls('[{"function":{"name":"refund","arguments":"{\"order\":[-1e999]}"}}]'),
                105,
            ],
            'infinity in the state' => [$message('{"content":"x","reasoning_details":[1e999]}'), 105],
            'a call with no name' => [$calls('[{"id":"a"}]'), 105],
            'calls that are a text' => [$calls('"refund"'), 105],
            'content that is an object' => [$message('{"content":{"a":1}}'), 105],
            'content that is true' => [$message('{"content":true}'), 105],
            'a flood of values over several calls' => [
                $calls(json_encode(array_fill(0, 3, ['function' => [
                    'name' => 'refund',
                    'arguments' => json_encode(['a' => array_fill(0, 40_000, 1)]),
                ]]))),
                105,
            ],
            'a message that is a list' => [$message('["x"]'), 105],
            'too many calls' => [$calls(json_encode(array_fill(0, 65, ['function' => ['name' => 'refund']]))), 105],
            'the largest integer' => [$usage(PHP_INT_MAX), 100],
            'past the largest integer' => [$usage('99999999999999999999'), 100],
            'infinite tokens' => [$usage('1e999'), 100],
            'a list of tokens' => [$usage('[1]'), 100],
            'a scalar' => ['7', 100],
            'a flood of values' => [$message('{"content":[' . str_repeat('{},', 200_000) . '{}]}'), 100],
        ];
    }

    #[DataProvider('garbled')]
    public function test_a_garbled_reply_is_a_model_exception_with_its_calls_and_tokens(string $body, int $tokens): void
    {
        $server = $this->serve(Server::calls(['a', 'refund', '{}']), ['body' => $body]);
        Event::fake();
        $tool = new SpyTool();

        $failure = self::assertFails(
            ModelException::class,
            'model',
            static fn() => Skills::conversation(tools: [$tool])->prompt('Go'),
        );

        self::assertSame([1, 1, $tokens, 7, 2], [
            count($tool->calls),
            count($failure->toolCalls),
            $failure->inputTokens,
            $failure->outputTokens,
            count($server->requests()),
        ]);
        self::assertSame($tokens, Event::dispatched(StepCompleted::class)->sum('0.inputTokens'));
    }

    public function test_a_step_counts_the_tokens_of_every_attempt_and_the_cached_ones(): void
    {
        $cached = Server::says('Done.');
        $cached['body']['usage']['prompt_tokens_details'] = ['cached_tokens' => 64];
        $server = $this->serve(Server::says(null, 'MALFORMED_FUNCTION_CALL'), $cached);
        Event::fake();

        self::assertSame(200, Skills::conversation()->prompt('Go')->inputTokens);
        self::assertCount(2, $server->requests());
        Event::assertDispatchedTimes(StepCompleted::class, 1);
        Event::assertDispatched(
            static fn(StepCompleted $step) => (
                [$step->inputTokens, $step->outputTokens, $step->cachedTokens] === [200, 14, 64]
                && $step->seconds > 0
            ),
        );
    }

    public function test_a_reply_past_the_limit_is_refused_however_it_comes(): void
    {
        $long = str_repeat('x', 3000);
        $server = $this->serve(Server::says($long), ['status' => 500, 'body' => $long], ['pieces' => [$long, null]]);
        config(['skills.model.max_reply_bytes' => 2000]);

        foreach (range(1, 3) as $attempt) {
            $failure = self::assertFails(
                ModelException::class,
                'longer than the 2000 bytes',
                static fn() => Skills::conversation()->prompt('Go'),
            );
            self::assertSame([false, $attempt], [$failure->retryable, count($server->requests())]);
        }
    }

    public function test_laravels_http_fake_stands_in_for_a_provider(): void
    {
        config(['skills.model' => ['url' => 'http://127.0.0.1/v1', 'name' => 'small']]);
        Http::preventStrayRequests();
        Http::fakeSequence()
            ->push(Server::says('Plain.')['body'])
            ->push(Server::says('Whole.')['body'])
            ->push(implode('', Server::streams([['content' => 'In '], ['content' => 'pieces.']])['pieces']));
        $conversation = Skills::conversation();

        self::assertSame('Plain.', $conversation->prompt('Hi')->content);
        self::assertSame(['Whole.'], array_column([...$conversation->stream('Hi')], 'text'));
        self::assertSame(['In ', 'pieces.'], array_column([...$conversation->stream('Hi')], 'text'));
    }
}
