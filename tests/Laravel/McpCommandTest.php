<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use PHPUnit\Framework\TestCase;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\McpApp;
use Symfony\Component\Process\InputStream;

final class McpCommandTest extends TestCase
{
    private const string VIEW = "Skills::sourcesUsing(fn() => [resource_path('skills'), new Skillet\Skill('view', 'D.', view('skill'))]);";

    public function testEachLineGetsItsAnswerWhateverCameBefore(): void
    {
        $app = new McpApp();
        $ping = static fn($id) => json_encode(['jsonrpc' => '2.0', 'id' => $id, 'method' => 'ping']);
        $lines = [
            $ping(1) . "\r",
            '',
            '{"jsonrpc": "2.0", "method": "notifications/initialized"}',
            'not JSON',
            str_pad($ping(2), 1 << 20),
            str_pad($ping(3), 3 << 20, pad_type: STR_PAD_LEFT),
            $ping(4),
        ];
        $output = McpApp::process($app->artisan('skills:mcp'))->setInput(implode("\n", $lines))->mustRun()->getOutput();

        self::assertSame(
            [1, -32_700, 2, -32_600, 4],
            array_map(
                static fn($line) => json_decode($line)->id ?? json_decode($line)->error->code,
                explode("\n", trim($output)),
            ),
        );
    }

    public function testStandardOutputCarriesOnlyTheProtocol(): void
    {
        $noise = <<<'BLADE'
            @php
            ini_set('display_errors', '1');
            set_error_handler(null);
            trigger_error('A warning.', E_USER_WARNING);
            fwrite(STDOUT, 'Written.');
            file_put_contents('php://stdout', 'Logged.');
            dump('Dumped.');
            @endphp
            Open.
            BLADE;
        $app = new McpApp(
            ['resources/views/skill.blade.php' => $noise],
            str_replace("'D.'", "print('Echoed.')", self::VIEW),
        );
        $process = McpApp::process($app->artisan('skills:mcp'))->setInput(self::read('view'))->mustRun();

        self::assertStringEndsWith("Open.\n", json_decode($process->getOutput())->result->contents[0]->text);
        foreach (['Echoed.', 'Written.', 'Logged.', 'Dumped.'] as $text) {
            self::assertStringContainsString($text, $process->getErrorOutput());
        }
    }

    public function testAFailureToStartGoesToStandardError(): void
    {
        $app = new McpApp();
        $process = McpApp::process($app->artisan('skills:mcp', '--agent=Nothing'));

        self::assertSame([1, ''], [$process->run(), $process->getOutput()]);
        self::assertStringContainsString('There is no class [Nothing]', $process->getErrorOutput());
    }

    public function testALongLivedProcessSeesEdits(): void
    {
        $tree = static fn($word) => [
            'resources/skills/file/SKILL.md' => Folder::md('description: D.', $word),
            "resources/skills/{$word}/SKILL.md" => Folder::md('description: D.', $word),
            'resources/views/skill.blade.php' => "{{ '{$word}' }}",
        ];
        $app = new McpApp($tree('old'), self::VIEW);
        $input = new InputStream();
        $process = McpApp::process($app->artisan('skills:mcp'))->setInput($input);
        $process->start();

        foreach (['old', 'new'] as $word) {
            $app->folder->write($tree($word));
            foreach (['file', 'view', $word] as $name) {
                $input->write(self::read($name));
                while (!str_ends_with($process->getOutput(), "\n") && $process->isRunning()) {
                    $process->checkTimeout();
                    usleep(1000);
                }
                self::assertStringEndsWith(
                    "\n{$word}\n",
                    json_decode($process->getOutput())->result->contents[0]->text,
                );
                $process->clearOutput();
            }
        }
        $input->close();

        self::assertSame(0, $process->wait());
    }

    public function testEachRequestGetsTheTenantAnew(): void
    {
        $app = new McpApp(boot: <<<'PHP'
            Skills::runAsTenantUsing(function ($id, $command) {
                static $times = 0;
                $skill = new Skillet\Skill('own', 'D.', $id . ' ' . $times++);
                Skills::sourcesUsing(fn() => [$skill]);
                $command();
            });
            PHP);
        $process = McpApp::process($app->artisan('skills:mcp', '--tenant=acme'))->setInput(
            self::read('own') . self::read('own'),
        );

        self::assertMatchesRegularExpression('/acme 1.*\n.*acme 2/', $process->mustRun()->getOutput());
    }

    public function testAQuietClientOnASocketIsWaitedFor(): void
    {
        $app = new McpApp(boot: "echo 'Started.';");
        $command = $app->artisan('skills:mcp');
        array_splice($command, 1, 0, '-ddefault_socket_timeout=1');
        $pipes = [];
        $process = proc_open($command, [['socket'], ['socket']], $pipes);
        fread($pipes[1], strlen('Started.'));
        usleep(1_500_000);
        fwrite($pipes[0], self::read('nothing'));

        self::assertSame(-32_602, json_decode(fgets($pipes[1]))->error->code);
        fclose($pipes[0]);
        self::assertSame(0, proc_close($process));
    }

    public function testTheLargestFilesFitInPhpsDefaultMemory(): void
    {
        $size = (16 << 20) - 100;
        $app = new McpApp(boot: "ini_set('memory_limit', '128M');");
        foreach (['binary' => "\xFF", 'text' => '"'] as $name => $byte) {
            $app->folder->write([
                "resources/skills/{$name}/SKILL.md" => Folder::md('description: D.'),
                "resources/skills/{$name}/a" => str_repeat($byte, $size),
            ]);
        }
        $output = "{$app->folder}/output";
        McpApp::process(['sh', '-c', '"$@" >"$0"', $output, ...$app->artisan('skills:mcp')])->setInput(
            self::read('binary', 'a') . self::read('text', 'a'),
        )->mustRun();

        self::assertEqualsWithDelta((($size * 4) / 3) + ($size * 2), filesize($output), 1000);
    }

    private static function read(string $name, string $path = 'SKILL.md'): string
    {
        $params = ['uri' => "skill://{$name}/{$path}"];

        return json_encode(['jsonrpc' => '2.0', 'id' => 1, 'method' => 'resources/read', 'params' => $params]) . "\n";
    }
}
