<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use GuzzleHttp\Promise\Create;
use GuzzleHttp\Psr7\Response;
use GuzzleHttp\Psr7\Utils;
use Illuminate\Contracts\Console\Kernel;
use Illuminate\Support\Facades\Http;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\ToolCall;
use Skillet\Tests\Laravel\Fixtures\SpyTool;
use Skillet\Tests\Support\App;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\ScriptedServer;

/** What the loop adds to a model's own time. Laravel's HTTP client runs, but its replies come from memory. */
final class LoopBench
{
    private const string URL = 'http://127.0.0.1/v1';

    /** @var list<string> The provider's, in a ring. */
    private array $replies = [];

    private int $sent = 0;

    public function __construct(
        private readonly Sample $sample,
    ) {}

    public function run(): void
    {
        $app = new Folder(App::FILES);
        App::in($app->path)->make(Kernel::class)->bootstrap();
        config([
            'skills.paths' => [$this->sample->folder(100)],
            'skills.model' => ['url' => self::URL, 'name' => 'any'],
        ]);
        Http::globalMiddleware(
            fn(): Closure => fn(): object => Create::promiseFor(
                new Response(body: $this->replies[$this->sent++ % count($this->replies)]),
            ),
        );

        Report::table(['The loop, with 100 skills', 'Skillet', 'By hand, with no checks'], [
            'A prompt: two steps and one call' => $this->prompt(1),
            'The same with 64 calls' => $this->prompt(64),
            'A stream of 1,000 pieces' => $this->stream(1000),
            'A stream of 10,000 pieces' => $this->stream(10_000),
            'Restoring and storing 20 turns, each with a load' => $this->history(20),
            'The same with 200 turns' => $this->history(200),
        ]);
    }

    /** @return list<string> */
    private function prompt(int $calls): array
    {
        $asked = array_map(
            static fn(int $order): array => ["call_{$order}", 'refund', "{\"order\":{$order}}"],
            range(1, $calls),
        );
        $this->replies = [
            json_encode(ScriptedServer::calls(...$asked)['body']),
            json_encode(ScriptedServer::says('Done.')['body']),
        ];
        $tools = static fn(): array => [new SpyTool(required: ['order'])];
        $definitions = Skills::conversation(tools: $tools())->request('Go.')->tools;

        return self::race(
            static fn(): object => Skills::conversation(tools: $tools())->prompt('Go.'),
            static function () use ($tools, $definitions): void {
                [$tool] = $tools();
                $messages = [['role' => 'user', 'content' => 'Go.']];
                do {
                    $reply = Http::post(self::URL, ['messages' => $messages, 'tools' => $definitions])->json(
                        'choices.0.message',
                    );
                    $messages[] = $reply;
                    foreach ($reply['tool_calls'] ?? [] as $call) {
                        $result = $tool->handle(json_decode($call['function']['arguments'], associative: true), []);
                        $messages[] = ['role' => 'tool', 'tool_call_id' => $call['id'], 'content' => $result];
                    }
                } while (array_key_exists('tool_calls', $reply));
            },
        );
    }

    /** @return list<string> */
    private function stream(int $pieces): array
    {
        $this->replies = [implode('', ScriptedServer::streams(array_fill(0, $pieces, [
            'content' => ' word',
        ]))['pieces'])];

        return self::race(
            static fn(): object => Skills::conversation()->stream('Go.')->result(),
            static function (): void {
                $body = Http::withOptions(['stream' => true])->post(self::URL)->toPsrResponse()->getBody();
                for ($text = ''; !$body->eof();) {
                    $chunk = json_decode(substr(Utils::readLine($body), strlen('data:')), associative: true);
                    $text .= $chunk['choices'][0]['delta']['content'] ?? '';
                }
            },
        );
    }

    /** @return list<string> */
    private function history(int $turns): array
    {
        $names = Skills::catalog()->names();
        $conversation = Skills::conversation();
        foreach (range(1, $turns) as $turn) {
            Skills::fake([new ToolCall('LoadSkill', ['name' => $names[$turn % count($names)]]), 'Done.']);
            $conversation->prompt('Go.');
        }
        $stored = json_encode($conversation->history());

        return self::race(
            static fn(): string => json_encode(
                Skills::conversation(history: json_decode($stored, associative: true))->history(),
            ),
            static fn(): string => json_encode(json_decode($stored, associative: true)),
        );
    }

    /** @return list<string> */
    private static function race(Closure $skillet, Closure $byHand): array
    {
        return array_values(array_map(
            Report::time(...),
            (new Race())->add('skillet', $skillet)->add('by hand', $byHand)->run(0.7),
        ));
    }
}
