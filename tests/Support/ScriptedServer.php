<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

use Symfony\Component\Process\Process;

/** A real HTTP server on loopback that plays a model's provider. */
final class ScriptedServer
{
    public readonly string $url;
    private readonly Folder $folder;
    private readonly Process $process;

    /** Each reply may have a status, headers, a delay, and a body or the pieces of a stream. */
    public function __construct(array $replies)
    {
        $this->folder = new Folder(['replies.json' => json_encode($replies)]);
        $this->process = new Process([PHP_BINARY, '-n', '-S', '127.0.0.1:0', __DIR__ . '/scripted-server.php'], env: [
            'SCRIPT_FOLDER' => $this->folder->path,
        ]);
        $this->process->start();
        $this->url = self::urlOf($this->process);
    }

    /** Waits for a `php -S` on port 0 to say where it listens. */
    public static function urlOf(Process $server): string
    {
        $address = [];
        while (preg_match('~http://127\.0\.0\.1:\d+~', $server->getErrorOutput(), $address) !== 1) {
            $server->checkTimeout();
            usleep(2000);
        }

        return $address[0];
    }

    public static function says(mixed $content, string $finish = 'stop'): array
    {
        return self::completion(['content' => $content], $finish);
    }

    /** Each call is an id, a name and arguments. */
    public static function calls(array ...$calls): array
    {
        $encode = static fn($call) => [
            'id' => $call[0],
            'type' => 'function',
            'function' => ['name' => $call[1], 'arguments' => $call[2]],
        ];

        return self::completion(['content' => null, 'tool_calls' => array_map($encode, $calls)], 'tool_calls');
    }

    public static function completion(array $message, string $finish): array
    {
        return [
            'body' => [
                'choices' => [[
                    'index' => 0,
                    'message' => ['role' => 'assistant', ...$message],
                    'finish_reason' => $finish,
                ]],
                'usage' => ['prompt_tokens' => 100, 'completion_tokens' => 7],
            ],
        ];
    }

    /** A whole stream: an event for each delta, then the finish reason and the usage. A null is a hold, and a string is sent as it is. */
    public static function streams(array $deltas, ?string $finish = 'stop'): array
    {
        $event = static fn($chunk) => 'data: ' . json_encode($chunk) . "\n\n";
        $pieces = array_map(static fn($delta) => (
            is_array($delta) ? $event(['choices' => [['delta' => $delta]]]) : $delta
        ), $deltas);
        $end = [
            $event(['choices' => [['delta' => (object) [], 'finish_reason' => $finish]]]),
            $event(['choices' => [], 'usage' => ['prompt_tokens' => 100, 'completion_tokens' => 7]]),
            "data: [DONE]\n\n",
        ];

        return ['pieces' => [...$pieces, ...($finish === null ? [] : $end)]];
    }

    public function release(): void
    {
        $this->folder->write(['released' => '']);
    }

    /** Each with its uri, headers, body and decoded json. */
    public function requests(): array
    {
        return array_map(static function ($file) {
            $request = json_decode(file_get_contents($file), associative: true);

            return [...$request, 'json' => json_decode($request['body'], associative: true)];
        }, glob("{$this->folder}/request-*"));
    }

    public function __destruct()
    {
        $this->process->stop(0);
    }
}
