<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Scripts;

use Closure;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Scripts\Bubblewrap;
use Skillet\Laravel\Scripts\SandboxException;
use Skillet\Laravel\Scripts\ScriptResult;
use Skillet\Laravel\Scripts\Workspace;
use Skillet\Skill;
use Skillet\Tests\Laravel\TestCase as LaravelTestCase;
use Skillet\Tests\Support\Php;
use Symfony\Component\Process\Process;
use Throwable;

/** Tests in the real sandbox. Each script stops by itself, even if the guard that it tries is broken. */
abstract class TestCase extends LaravelTestCase
{
    private const int ORDINARY_USER = 65_534;

    protected function setUp(): void
    {
        parent::setUp();
        static $checked = false;
        try {
            $checked || (new Bubblewrap())->check();
            $checked = true;
        } catch (SandboxException $failure) {
            self::skipOutsideCi($failure->getMessage());
        }
    }

    protected static function skipOutsideCi(string $reason): never
    {
        getenv('CI') === 'true' ? self::fail($reason) : self::markTestSkipped($reason);
    }

    protected static function script(
        string $extension,
        string $code,
        array $args = [],
        ?Workspace $workspace = null,
    ): ScriptResult {
        $skill = new Skill('probe', 'Tries a guard.', 'Body.', ["run.{$extension}" => $code]);
        try {
            return Skills::script($skill, "run.{$extension}", $args, $workspace);
        } catch (SandboxException $failure) {
            str_contains($failure->getMessage(), 'no interpreter')
                ? self::skipOutsideCi($failure->getMessage())
                : throw $failure;
        }
    }

    /** The output of shell code that must succeed. */
    protected static function sh(string $code, array $args = [], ?Workspace $workspace = null): string
    {
        $result = self::script('sh', $code, $args, $workspace);
        self::assertSame(0, $result->exitCode, $result->output . $result->errors . $result->exceeded);

        return $result->output;
    }

    protected static function limit(array $limits): void
    {
        config(['skills.scripts' => [...config('skills.scripts', []), ...$limits]]);
    }

    /** Runs the test as root, then as an ordinary user. */
    protected function asEachUser(Closure $test): void
    {
        if (posix_geteuid() !== 0) {
            $test();
            $this->againAsRoot();

            return;
        }
        $test();
        Php::succeed(['chown', '-R', (string) self::ORDINARY_USER, $this->folder->path]);
        // The first run has loaded every class, so the fork needs no access to the checkout.
        $verdict = self::inFork(static function () use ($test): string {
            posix_initgroups('nobody', self::ORDINARY_USER);
            self::assertTrue(posix_setgid(self::ORDINARY_USER) && posix_setuid(self::ORDINARY_USER));
            $test();

            return 'passed';
        });
        self::assertSame('passed', $verdict, 'As an ordinary user.');
    }

    protected function againAsRoot(): void
    {
        if ((new Process(['sudo', '-n', 'true']))->run() !== 0) {
            self::skipOutsideCi('Not run as root: that needs sudo without a password.');
        }
        $filter = '/' . preg_quote(static::class . '::' . $this->nameWithDataSet(), '/') . '$/';
        $phpunit = [
            Php::ROOT . '/scripts/php',
            Php::ROOT . '/vendor/bin/phpunit',
            '--cache-directory=/tmp/skillet-phpunit-root',
        ];
        Php::succeed([
            'sudo',
            '-n',
            ...$phpunit,
            '--fail-on-skipped',
            '--fail-on-empty-test-suite',
            '--filter',
            $filter,
            __DIR__,
        ], Php::ROOT);
    }

    /** What the work returned or threw, or nothing if its process died. */
    protected static function inFork(Closure $work): string
    {
        $answer = tmpfile();
        $child = pcntl_fork();
        if ($child === 0) {
            try {
                fwrite($answer, $work());
            } catch (Throwable $failure) {
                fwrite($answer, (string) $failure);
            } finally {
                // No destructor may run here: what they remove is the parent's.
                posix_kill(posix_getpid(), SIGKILL);
            }
        }
        pcntl_waitpid($child, $status);
        rewind($answer);

        return stream_get_contents($answer);
    }

    /** A length for `sleep` that tells one test's processes from all others. */
    protected static function marker(): string
    {
        return '8.' . random_int(100_000_000, 999_999_999);
    }

    protected static function sleepers(string $marker): int
    {
        return count(array_filter(
            glob('/proc/[0-9]*/cmdline'),
            // @mago-expect lint:no-error-control-operator A process may end at any time.
            static fn(string $file): bool => @file_get_contents($file) === "sleep\0{$marker}\0",
        ));
    }
}
