<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Scripts;

use InvalidArgumentException;
use PHPUnit\Framework\Attributes\DataProvider;
use RuntimeException;
use Skillet\Laravel\Scripts\SandboxException;
use Skillet\Laravel\Scripts\Workspace;
use Symfony\Component\Process\Process;

final class LimitsTest extends TestCase
{
    private const int MIB = 1 << 20;

    public function test_a_script_that_times_out_keeps_what_it_printed_and_wrote(): void
    {
        self::limit(['timeout' => 1]);

        $this->asEachUser(static function (): void {
            [$workspace, $marker] = [new Workspace(), self::marker()];
            $result = self::script(
                'sh',
                'trap "" TERM; echo so far | tee part; exec >&- 2>&-; setsid sleep $1 & sleep $1',
                [$marker],
                $workspace,
            );

            self::assertSame([true, 137, "so far\n"], [$result->timedOut, $result->exitCode, $result->output]);
            self::assertSame("so far\n", $workspace->get('part'));
            self::assertSame(0, self::sleepers($marker));
        });
    }

    public function test_no_exit_code_passes_for_a_timeout_or_a_sandbox_that_cannot_start(): void
    {
        foreach ([1, 124, 127, 137] as $code) {
            $result = self::script('sh', 'echo "bwrap: No permissions" >&2; exit $1', [$code]);

            self::assertSame([$code, false, null], [$result->exitCode, $result->timedOut, $result->exceeded]);
        }
    }

    public function test_a_daemon_neither_outlives_the_script_nor_holds_up_the_result(): void
    {
        self::limit(['timeout' => 6]);

        $this->asEachUser(static function (): void {
            $marker = self::marker();
            self::sh('(setsid sleep $1 &); sleep 0.1', [$marker]);

            self::assertSame(0, self::sleepers($marker));
        });
    }

    public function test_the_script_dies_with_php(): void
    {
        $this->asEachUser(static function (): void {
            self::sh('true');
            $marker = self::marker();
            $php = self::startInFork($marker);
            $started = self::awaitSleepers(2, $marker);
            posix_kill($php, SIGKILL);
            pcntl_waitpid($php, $status);

            self::assertSame([2, 0], [$started, self::awaitSleepers(0, $marker)]);
        });
    }

    public function test_the_time_limit_holds_while_php_is_stalled(): void
    {
        self::limit(['timeout' => 1]);
        $marker = self::marker();
        $php = self::startInFork($marker);
        $started = self::awaitSleepers(2, $marker);
        posix_kill($php, SIGSTOP);
        $left = self::awaitSleepers(0, $marker);
        posix_kill($php, SIGKILL);
        pcntl_waitpid($php, $status);

        self::assertSame([2, 0], [$started, $left]);
    }

    public static function memoryHogs(): iterable
    {
        $hold = "\ntime.sleep(5)";
        yield 'several processes' => ["os.fork(); os.fork()\nheld = b'x' * (40 << 20){$hold}"];
        yield 'a shared mapping' => [
            "held = mmap.mmap(-1, 128 << 20)\nfor _ in range(128): held.write(b'x' * (1 << 20)){$hold}",
        ];
        yield 'processes that may not be inspected' => [
            "import ctypes; ctypes.CDLL(None).prctl(4, 0, 0, 0, 0)\nos.fork(); os.fork()\nheld = b'x' * (40 << 20){$hold}",
        ];
        yield 'memfds' => ["for _ in range(8): os.write(os.memfd_create('m'), b'x' * (16 << 20)){$hold}"];
    }

    #[DataProvider('memoryHogs')]
    public function test_memory_is_bounded_for_the_whole_run(string $code): void
    {
        self::limit(['memory' => 64 * self::MIB]);

        $this->asEachUser(static function () use ($code): void {
            $result = self::script('py', "import mmap, os, time\n{$code}");

            self::assertSame(['memory', false], [$result->exceeded, $result->timedOut], $result->errors);
        });
    }

    public function test_one_process_is_refused_memory_and_shared_pages_count_once(): void
    {
        self::limit(['memory' => 64 * self::MIB]);

        $this->asEachUser(static function (): void {
            self::assertStringContainsString('MemoryError', self::script('py', "b'x' * (100 << 20)")->errors);
            self::assertSame(
                0,
                self::script(
                    'py',
                    "import os, time\nheld = b'x' * (30 << 20)\nos.fork(); os.fork(); time.sleep(0.3)",
                )->exitCode,
            );
        });
    }

    public function test_node_runs_under_the_default_limits_and_not_past_them(): void
    {
        $this->asEachUser(static function (): void {
            $result = self::script('js', <<<'JS'
                new WebAssembly.Memory({initial: 1});
                for (let i = 0; i < 100; i++) new Array(1e6).fill(i);
                console.log('fine');
                Buffer.alloc(600 << 20);
                JS);

            self::assertSame("fine\n", $result->output, $result->errors);
            self::assertStringContainsString('allocation failed', $result->errors);
        });
    }

    public function test_system_v_memory_is_refused_where_the_kernel_allows_that(): void
    {
        $expected = version_compare(php_uname('r'), '6.9', '>=') ? '' : '-M4096 -Q -S1 ';

        $this->asEachUser(static fn() => self::assertSame(
            $expected,
            self::sh('for kind in -M4096 -Q -S1; do ipcmk $kind >&2 && printf "%s " $kind; done; true'),
        ));
    }

    public function test_processes_are_bounded_and_the_users_others_do_not_count(): void
    {
        self::limit(['processes' => 6]);

        $this->asEachUser(static function (): void {
            $others = new Process(['sh', '-c', 'for i in 1 2 3 4 5 6 7 8; do sleep 1 & done; echo; wait'], '/');
            $others->start();
            $others->waitUntil(static fn(): bool => true);
            $result = self::script('py', <<<'PY'
                import os, time
                for made in range(20):
                    try:
                        if os.fork() == 0:
                            time.sleep(3)
                            os._exit(0)
                    except BlockingIOError:
                        break
                print(made)
                PY);
            $others->wait();

            self::assertSame("4\n", $result->output, $result->errors);
        });
    }

    public function test_each_stream_keeps_its_start_and_its_end_and_says_that_it_was_cut(): void
    {
        $this->asEachUser(static function (): void {
            $result = self::script('py', <<<'PY'
                import sys
                for stream in sys.stdout, sys.stderr:
                    stream.write("first" + "é" * 5_000_000 + "last")
                PY);

            foreach ([$result->output, $result->errors] as $text) {
                self::assertMatchesRegularExpression(
                    '/^firsté++\n\[Cut here: .* 10000009 bytes\.\]\né++last$/u',
                    $text,
                );
                self::assertEqualsWithDelta(65_526, strlen($text), 10);
            }
            self::assertSame(str_repeat("\0", 65_536), self::sh('head -c 65536 /dev/zero'));
        });
    }

    public function test_disk_is_bounded_in_total(): void
    {
        self::limit(['disk' => 4 * self::MIB]);
        $fill = 'for i in 1 2 3 4 5 6; do for folder; do head -c 1M /dev/zero >$folder/$RANDOM$i && echo -n x; done; done; true';

        $this->asEachUser(static function () use ($fill): void {
            $workspace = (new Workspace())->put('given', str_repeat('x', self::MIB));

            self::assertSame('xxx', self::sh($fill, ['.', '/tmp'], $workspace));
            self::assertSame('x', self::sh($fill, ['.'], $workspace));
            self::assertSame('xxxx', self::sh($fill, ['/dev/shm']));
        });
    }

    public static function hoards(): iterable
    {
        yield 'sparse files' => ['disk', 'truncate -s 3M a b'];
        yield 'hard links' => ['disk', 'head -c 3M /dev/zero >a; ln a b'];
        yield 'files, at once' => ['files', 'touch {1..100}'];
        yield 'folders, while it runs' => ['files', 'mkdir /tmp/{1..100}; chmod 0 . ..; sleep 5'];
        yield 'files in shared memory' => ['files', 'touch /dev/shm/{1..100}; sleep 5'];
    }

    #[DataProvider('hoards')]
    public function test_a_run_that_hoards_leaves_the_workspace_as_it_was(string $limit, string $code): void
    {
        self::limit(['disk' => 4 * self::MIB, 'files' => 50, 'timeout' => 4]);

        $this->asEachUser(static function () use ($limit, $code): void {
            $workspace = (new Workspace())->put('given', 'text');
            $result = self::script('sh', "rm given; {$code}", workspace: $workspace);

            self::assertSame([$limit, 137, ['given']], [$result->exceeded, $result->exitCode, $workspace->files()]);
        });
    }

    public function test_exactly_the_limit_of_files_is_kept(): void
    {
        self::limit(['files' => 50]);

        self::assertCount(50, self::script('sh', 'touch {1..50}; sleep 0.1')->changes->written);
        self::assertSame('files', self::script('sh', 'touch {1..51}')->exceeded);
    }

    public function test_a_workspace_past_the_limit_and_a_limit_of_zero_are_refused(): void
    {
        self::limit(['disk' => self::MIB]);
        $workspace = (new Workspace())->put('large', str_repeat('x', 2 * self::MIB));
        self::assertFails(
            SandboxException::class,
            'more than skills.scripts.disk',
            static fn() => self::sh('true', [], $workspace),
        );

        self::limit(['disk' => 0]);
        self::assertFails(InvalidArgumentException::class, 'skills.scripts.disk', static fn() => self::sh('true'));
    }

    public function test_a_file_larger_than_phps_memory_comes_back_as_a_stream(): void
    {
        self::assertMatchesRegularExpression('/^41943040 .*Use stream\(\)/', self::inFork(static function (): string {
            ini_set('memory_limit', (string) (memory_get_usage(true) + (20 * self::MIB)));
            $workspace = new Workspace();
            self::sh('head -c 40M /dev/zero >large', [], $workspace);
            $refusal = self::assertFails(RuntimeException::class, '', static fn() => $workspace->get('large'));

            return fstat($workspace->stream('large'))['size'] . ' ' . $refusal->getMessage();
        }));
    }

    /** The id of a PHP process that is running a script of two sleepers. */
    private static function startInFork(string $marker): int
    {
        $php = pcntl_fork();
        if ($php === 0) {
            try {
                self::sh('setsid sleep $1 & sleep $1', [$marker]);
            } finally {
                posix_kill(posix_getpid(), SIGKILL);
            }
        }

        return $php > 0 ? $php : self::fail('Could not fork.');
    }

    private static function awaitSleepers(int $count, string $marker): int
    {
        for ($end = microtime(true) + 4; self::sleepers($marker) !== $count && microtime(true) < $end;) {
            usleep(20_000);
        }

        return self::sleepers($marker);
    }
}
