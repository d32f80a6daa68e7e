<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Scripts;

use InvalidArgumentException;
use Skillet\Laravel\Scripts\Changes;
use Skillet\Laravel\Scripts\Files\TempRoot;
use Skillet\Laravel\Scripts\Workspace;

final class WorkspaceTest extends TestCase
{
    public function test_it_lasts_across_runs_and_each_says_what_it_changed(): void
    {
        $this->asEachUser(static function (): void {
            $workspace = new Workspace();
            foreach (['same', 'edited', 'gone', 'old/moved', 'becomes-folder', 'becomes-file/a'] as $path) {
                $workspace->put($path, 'abc');
            }
            $code = 'echo -n xyz >edited; rm -r gone becomes-*; mv old new; mkdir empty becomes-folder; touch becomes-file /tmp/scratch';

            self::assertEquals(
                new Changes(['becomes-file', 'edited', 'new/moved'], [
                    'becomes-file/a',
                    'becomes-folder',
                    'gone',
                    'old/moved',
                ]),
                self::script('sh', $code, [], $workspace)->changes,
            );
            self::assertSame(['becomes-file', 'edited', 'new/moved', 'same'], $workspace->files());
            self::assertSame("xyzbecomes-folder/ empty/ new/\n", self::sh(
                'cat edited; echo */; test ! -e /tmp/scratch',
                [],
                $workspace,
            ));
        });
    }

    public function test_any_name_and_any_bytes_come_back_and_survive_a_queue(): void
    {
        $names = ['-', '--help', '.hidden', '7', "a\nb", 'a b', 'back\\slash', 'é', "\xff"];
        $workspace = new Workspace();
        self::sh('for name; do printf "\0\xfe%s" "$name" >"./$name"; done', $names, $workspace);
        $queued = unserialize(json_decode(json_encode(serialize($workspace))));

        foreach ([$workspace, $queued, clone $workspace] as $copy) {
            self::assertSame($names, $copy->files());
            self::assertSame(
                array_map(static fn(string $name): string => "\0\xfe{$name}", $names),
                array_map($copy->get(...), $names),
            );
        }
        self::assertNotSame($workspace->path(), $queued->path());
    }

    public function test_only_the_bytes_of_regular_files_leave_the_sandbox(): void
    {
        $this->asEachUser(static function (): void {
            $workspace = (new Workspace())->put('swapped', 'text');
            $result = self::script('sh', <<<'SH'
                ln -sf "$1/.env" swapped; ln -s "$1" app; mkfifo pipe
                echo a >setuid; chmod 6777 setuid
                mkdir -p locked/in; echo b >locked/in/file; chmod 0 locked/in/file locked/in locked .
                SH, [base_path()], $workspace);

            self::assertEquals(
                new Changes(['locked/in/file', 'setuid'], ['swapped'], ['app', 'pipe', 'swapped']),
                $result->changes,
            );
            self::assertSame(['.', '..', 'locked', 'setuid'], scandir($workspace->path()));
            self::assertSame(0o100_644, fileperms("{$workspace->path()}/setuid"));
            self::assertSame("b\n", $workspace->get('locked/in/file'));

            $path = $workspace->path();
            unset($workspace);
            self::assertDirectoryDoesNotExist($path);
        });
    }

    public function test_paths_too_deep_or_too_long_are_dropped(): void
    {
        $result = self::script('py', <<<'PY'
            import os
            open("kept", "w")
            top = os.getcwd()
            for name in "d", "n" * 255:
                os.chdir(top)
                for _ in range(100):
                    os.mkdir(name)
                    os.chdir(name)
                open("lost", "w")
            PY);

        self::assertSame([0, ['kept']], [$result->exitCode, $result->changes->written]);
        self::assertContains(str_repeat('d/', 32) . 'd', $result->changes->dropped);
    }

    public function test_a_link_or_a_pipe_that_another_sandbox_left_is_never_followed(): void
    {
        $workspace = new Workspace();
        symlink(base_path('.env'), "{$workspace->path()}/link");
        symlink(base_path(), "{$workspace->path()}/app");
        // Held open, so that a broken guard fails the test and does not hang it.
        posix_mkfifo("{$workspace->path()}/pipe", 0o600);
        $pipe = fopen("{$workspace->path()}/pipe", 'r+');

        self::assertSame([], $workspace->files());
        foreach (['link', 'app/.env', 'pipe'] as $path) {
            self::assertFails(InvalidArgumentException::class, "[{$path}]", static fn() => $workspace->stream($path));
        }
        self::assertFails(
            InvalidArgumentException::class,
            'not a folder',
            static fn() => $workspace->put('app/new', ''),
        );
        self::assertSame(['link', 'pipe'], $workspace->put('link', 'mine')->put('pipe', 'mine')->files());
        fclose($pipe);
        $workspace->delete('app');
        self::assertStringContainsString('APP_KEY', file_get_contents(base_path('.env')));
    }

    public function test_a_path_that_is_not_inside_is_refused(): void
    {
        $workspace = (new Workspace())->put('./folder//file', '');

        foreach ([
            '',
            '.',
            '../x',
            'a/../../x',
            base_path('x'),
            "a\0b",
            str_repeat('n', 256),
            'folder',
            'folder/file/x',
        ] as $path) {
            self::assertFails(InvalidArgumentException::class, '', static fn() => $workspace->put($path, ''));
            self::assertFails(InvalidArgumentException::class, '', static fn() => $workspace->get($path));
        }
        self::assertSame(['folder/file'], $workspace->files());
    }

    public function test_a_strict_umask_hides_nothing_from_the_script(): void
    {
        $this->asEachUser(static function (): void {
            $umask = umask(0o077);
            try {
                self::assertSame('text', self::sh(
                    'cat in/file # ' . uniqid(),
                    [],
                    (new Workspace())->put('in/file', 'text'),
                ));
            } finally {
                umask($umask);
            }
        });
    }

    public function test_what_a_killed_process_left_is_swept_and_what_is_in_use_is_not(): void
    {
        $inUse = (new Workspace())->put('file', '');
        $left = self::inFork(static function (): string {
            app()->instance('held', (new Workspace())->put('file', ''));

            return app('held')->path();
        });
        foreach ([$left, $inUse->path(), TempRoot::path() . '/swept'] as $path) {
            touch($path, time() - 120);
        }
        (new Workspace())->path();

        self::assertDirectoryDoesNotExist($left);
        self::assertSame(['file'], $inUse->files());
    }
}
