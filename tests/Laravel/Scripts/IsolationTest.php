<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Scripts;

use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Scripts\Files\TempRoot;
use Skillet\Laravel\Scripts\SandboxException;
use Skillet\Laravel\Scripts\Workspace;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** What a script can see and reach. */
final class IsolationTest extends TestCase
{
    private const string READ_EACH = 'for file; do cat "$file" 2>/dev/null; done; true';

    public function test_it_has_none_of_the_apps_files_nor_another_workspace(): void
    {
        $this->asEachUser(static function (): void {
            $other = (new Workspace())->put('theirs.txt', 'secret');

            self::assertSame('', self::sh(self::READ_EACH, [base_path('.env'), "{$other->path()}/theirs.txt"]));
        });
    }

    public function test_it_has_the_skills_listed_files_and_no_others(): void
    {
        $this->skills([
            'refunds/.env' => 'secret',
            'refunds/credentials.json' => '{}',
            'refunds/deploy.txt' =>
                "-----BEGIN PRIVATE KEY-----\n"
                    . str_repeat(str_repeat('MIIE', 16) . "\n", 8)
                    . "-----END PRIVATE KEY-----\n",
            'refunds/outside.txt' => ['link' => base_path('.env')],
            'refunds/scripts/look.sh' => 'cd "${0%/*}"; cat ../policy.md; ./next.sh; find /skill ! -type d | sort',
            'refunds/scripts/next.sh' => 'echo',
        ]);
        config(['skills.follow_links' => false]);

        $this->asEachUser(static fn() => self::assertSame(
            "Thirty days.\n/skill/SKILL.md\n/skill/policy.md\n/skill/scripts/look.sh\n/skill/scripts/next.sh\n",
            Skills::script('refunds', 'scripts/look.sh')->output,
        ));
    }

    public function test_only_the_workspace_and_the_temporary_folders_are_writable(): void
    {
        $extra = new Folder(['data.txt' => 'shared']);
        chmod($extra->path, 0o777);
        self::limit(['folders' => [$extra->path]]);

        $this->asEachUser(static fn() => self::assertSame('shared. /tmp /dev/shm ', self::sh('cat "$1/data.txt"; for folder in "$@"; do test -w "$folder" && printf "%s " "$folder"; done; true', [
            $extra->path,
            '/',
            '/usr',
            '/etc',
            '/dev',
            '/skill',
            '/skill/run.sh',
            '/proc/self/oom_score_adj',
            '.',
            '/tmp',
            '/dev/shm',
        ])));
    }

    public function test_an_app_under_usr_is_covered_by_every_name(): void
    {
        if (posix_geteuid() !== 0) {
            $this->againAsRoot();

            return;
        }
        $site = 'lib/skillet-test-' . bin2hex(random_bytes(6));
        $this->folder->write([
            'site/releases/2/.env' => 'secret',
            'site/releases/1/.env' => 'secret',
            'site/shared/db' => 'secret',
        ]);
        Php::succeed(['cp', '-r', base_path('site'), "/usr/{$site}"]);
        try {
            $this->app->setBasePath("/usr/{$site}/releases/2");
            $files = [
                "/usr/{$site}/releases/2/.env",
                "/{$site}/releases/2/.env",
                "/usr/{$site}/releases/1/.env",
                "/usr/{$site}/shared/db",
            ];
            $this->asEachUser(static fn() => self::assertSame('', self::sh(self::READ_EACH, $files)));

            self::assertSame('covered', self::inFork(static function () use ($site, $files): string {
                ini_set('open_basedir', "/usr/{$site}/releases/2:" . sys_get_temp_dir());

                return self::sh(self::READ_EACH . '; printf covered', $files);
            }));

            chmod("/usr/{$site}", 0o700);
            $this->app->setBasePath("/usr/{$site}/shared");
            self::assertSame('', self::sh(self::READ_EACH, $files));
        } finally {
            Php::succeed(['rm', '-r', "/usr/{$site}"]);
        }
    }

    public function test_a_configured_folder_that_holds_the_app_shows_the_rest_and_one_inside_the_app_shows_itself(): void
    {
        $this->folder->write([
            'www/public.txt' => 'beside ',
            'www/app/config/app.php' => 'secret',
            'www/app/.env' => ['link' => '../env'],
            'www/env' => 'secret',
            'www/app/storage' => ['link' => '../kept'],
            'www/kept/upload' => 'secret',
            'www/app/.venv/bin/greet' => "#!/bin/sh\necho inside",
            'alias' => ['link' => 'www'],
        ]);
        $www = "{$this->folder}/www";
        chmod("{$www}/app/.venv/bin/greet", 0o755);
        $this->app->setBasePath("{$www}/app");
        self::limit(['folders' => ["{$www}/app/.venv", "{$this->folder}/alias"]]);
        $files = ['public.txt', 'app/config/app.php', 'env', 'kept/upload'];

        $this->asEachUser(fn() => self::assertSame("beside beside inside\n", self::sh(self::READ_EACH . '; greet', [
            ...array_map(static fn(string $file): string => "{$www}/{$file}", $files),
            ...array_map(fn(string $file): string => "{$this->folder}/alias/{$file}", $files),
        ])));
    }

    public function test_a_folder_that_is_the_app_or_holds_workspaces_or_is_no_folder_stops_everything(): void
    {
        foreach ([base_path(), TempRoot::path(), '/', '/tmp', 'relative', base_path('missing')] as $folder) {
            self::limit(['folders' => [$folder]]);

            self::assertFails(SandboxException::class, 'skills.scripts.folders', static fn() => self::sh('true'));
        }
    }

    public function test_no_process_in_it_has_the_apps_environment(): void
    {
        putenv('SKILLET_TEST_VALUE=hunter2');
        $_ENV['SKILLET_TEST_VALUE'] = 'hunter2';
        try {
            $this->asEachUser(static function (): void {
                $seen = self::sh('cat /proc/[0-9]*/environ 2>/dev/null; env');

                self::assertStringContainsString('HOME=/tmp', $seen);
                self::assertDoesNotMatchRegularExpression('/hunter2|APP_KEY/', $seen);
            });
        } finally {
            putenv('SKILLET_TEST_VALUE');
            unset($_ENV['SKILLET_TEST_VALUE']);
        }
    }

    public function test_it_inherits_no_descriptor(): void
    {
        $this->asEachUser(static function (): void {
            $open = array_map(
                static fn() => fopen(base_path('.env'), 'r'),
                range(1, min(1100, posix_getrlimit()['soft openfiles'] - 100)),
            );
            $open[] = stream_socket_server('tcp://127.0.0.1:0');

            $result = self::script('py', <<<'PY'
                import os
                print([fd for fd in range(2000) if os.path.exists(f"/proc/self/fd/{fd}")], sorted(os.listdir("/proc/1/fd")))
                PY);

            self::assertSame("[0, 1, 2] ['0', '1', '2']\n", $result->output, $result->errors);
        });
    }

    public function test_it_sees_no_other_process_and_has_no_privilege(): void
    {
        $this->asEachUser(static function (): void {
            self::assertSame("/proc/1 /proc/2\n", self::sh('echo /proc/[0-9]*'));
            self::assertMatchesRegularExpression(
                '/^Uid:\t[1-9].*^CapEff:\t0+$.*^NoNewPrivs:\t1$.*no namespace/ms',
                self::sh('cat /proc/self/status; unshare --user true || echo no namespace'),
            );
        });
    }

    public function test_it_reaches_no_server_on_loopback_or_an_abstract_socket(): void
    {
        $this->asEachUser(static function (): void {
            $name = 'skillet-' . bin2hex(random_bytes(6));
            $servers = [stream_socket_server('tcp://127.0.0.1:0'), stream_socket_server("unix://\0{$name}")];
            $port = explode(':', stream_socket_get_name($servers[0], remote: false))[1];

            $result = self::script('py', <<<'PY'
                import socket, sys
                print(socket.socket().connect_ex(("127.0.0.1", int(sys.argv[1]))) != 0)
                print(socket.socket(socket.AF_UNIX).connect_ex("\0" + sys.argv[2]) != 0)
                PY, [$port, $name]);

            self::assertSame("True\nTrue\n", $result->output, $result->errors);
        });
    }

    public function test_it_has_a_user_name_and_a_localhost_of_its_own(): void
    {
        $this->asEachUser(static fn() => self::assertSame(
            "sandbox 127.0.0.1\n",
            self::script(
                'py',
                'import getpass, socket; print(getpass.getuser(), socket.gethostbyname("localhost"))',
            )->output,
        ));
    }

    public function test_the_standard_streams_and_signals_are_as_scripts_expect(): void
    {
        $this->asEachUser(static function (): void {
            $result = self::script(
                'sh',
                'cat; cat /dev/stdin; echo out >/dev/stdout; echo err >/dev/stderr; seq 1000000 | head -1',
            );

            self::assertSame(["out\n1\n", "err\n"], [$result->output, $result->errors]);
        });
    }
}
