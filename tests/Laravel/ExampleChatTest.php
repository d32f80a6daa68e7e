<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use GuzzleHttp\Client;
use PHPUnit\Framework\TestCase;
use Psr\Http\Message\ResponseInterface;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;
use Skillet\Tests\Support\ScriptedServer as Server;
use Symfony\Component\Process\Process;

/** The example app's chat route, over HTTP on loopback. Each request is a fresh boot, so the history really is stored. */
final class ExampleChatTest extends TestCase
{
    private Folder $storage;
    private Server $model;
    private Process $app;

    private function start(array ...$replies): void
    {
        $this->storage = new Folder(['framework/views/.keep' => '', 'logs/laravel.log' => '']);
        $this->model = new Server($replies);
        $this->app = new Process([
            Php::ROOT . '/scripts/php',
            '-S',
            '127.0.0.1:0',
            '-t',
            Php::ROOT . '/examples/public',
        ], env: [
            'SKILLS_MODEL_URL' => $this->model->url,
            'SKILLS_MODEL_NAME' => 'small',
            'SKILLS_MODEL_KEY' => '',
            'LARAVEL_STORAGE_PATH' => $this->storage->path,
        ]);
        $this->app->start();
    }

    protected function tearDown(): void
    {
        $this->app->stop(0);
        unset($this->app, $this->model, $this->storage);
    }

    private function post(string $path, array $json): ResponseInterface
    {
        return (new Client())->post(Server::urlOf($this->app) . $path, [
            'json' => $json,
            'headers' => ['Accept' => 'application/json'],
            'stream' => true,
            'http_errors' => false,
            'proxy' => '',
            'timeout' => 30,
        ]);
    }

    private static function calling(string $name): array
    {
        return Server::streams([[
            'tool_calls' => [[
                'index' => 0,
                'id' => 'call_0',
                'function' => ['name' => $name, 'arguments' => '{"number":"1042"}'],
            ]],
        ]], 'tool_calls');
    }

    public function test_a_refund_waits_for_approval_and_a_double_click_refunds_once(): void
    {
        $this->start(self::calling('FindOrder'), self::calling('RefundOrder'), Server::says('It is on its way.'));
        $refunds = fn() => substr_count(file_get_contents("{$this->storage}/logs/laravel.log"), 'Refunded order 1042.');

        $events = (string) $this->post('/chats/a', ['message' => 'Refund 1042'])->getBody();
        self::assertStringContainsString('"name":"FindOrder"', $events);
        self::assertStringEndsWith(
            "\"pending\":[{\"id\":\"call_0\",\"name\":\"RefundOrder\",\"arguments\":{\"number\":1042}}]}\n\n",
            $events,
        );
        self::assertSame(0, $refunds());

        $click = fn() => $this->post('/chats/a/approvals', ['decisions' => ['call_0' => true]]);
        self::assertSame('{"content":"It is on its way.","pending":[]}', (string) $click()->getBody());
        self::assertSame([409, 1], [$click()->getStatusCode(), $refunds()]);
    }

    public function test_text_arrives_early_and_a_browser_that_leaves_leaves_a_valid_history(): void
    {
        $long = Server::streams([['content' => 'Look'], null, ...array_fill(0, 2000, ['content' => 'ing'])]);
        $this->start(self::calling('FindOrder'), $long, Server::streams([['content' => 'Yes.']]));

        $body = $this->post('/chats/a', ['message' => 'One'])->getBody();
        for ($seen = ''; !str_contains($seen, 'Look'); $seen .= $body->read(1)) {
            self::assertFalse($body->eof());
        }
        $body->close();
        $this->model->release();

        self::assertStringContainsString(
            '"content":"Yes."',
            (string) $this->post('/chats/a', ['message' => 'Two'])->getBody(),
        );
        $messages = $this->model->requests()[2]['json']['messages'];
        self::assertSame(['system', 'user', 'assistant', 'tool', 'assistant', 'user'], array_column($messages, 'role'));
        self::assertSame('[No reply.]', $messages[4]['content']);
    }
}
