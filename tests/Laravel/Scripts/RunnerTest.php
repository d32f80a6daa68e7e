<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Scripts;

use Illuminate\Support\Facades\Storage;
use InvalidArgumentException;
use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Laravel\Contracts\Sandbox;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Scripts\Bubblewrap;
use Skillet\Laravel\Scripts\SandboxException;
use Skillet\Laravel\Scripts\Script;
use Skillet\Laravel\Scripts\ScriptResult;
use Skillet\Laravel\Scripts\Workspace;
use Skillet\Laravel\UnavailableException;
use Skillet\Skill;
use Skillet\Tests\Support\Folder;

final class RunnerTest extends TestCase
{
    public static function interpreters(): iterable
    {
        yield ['py', 'import sys; print(*sys.argv[1:], sep="|", end="|")'];
        yield ['sh', 'printf "%s|" "$@"'];
        yield ['js', 'process.stdout.write(process.argv.slice(2).join("|") + "|")'];
        yield ['mjs', 'process.stdout.write(process.argv.slice(2).join("|") + "|")'];
        yield ['php', '<?php echo implode("|", array_slice($argv, 1)), "|";'];
    }

    #[DataProvider('interpreters')]
    public function test_arguments_reach_the_script_as_they_are(string $extension, string $code): void
    {
        $args = ['--version', '-c', '--', '--bind', '', 'a b', '$(echo x); `echo y` *', "'\"\\\n", 'A=b', 'é', 7];
        $result = self::script($extension, $code, $args);

        self::assertSame([implode('|', $args) . '|', ''], [$result->output, $result->errors]);
    }

    public function test_arguments_that_no_program_could_take_are_refused(): void
    {
        $refusals = [
            ['NUL', ["a\0b"]],
            ['list of strings', [['nested']]],
            ['list of strings', [null]],
            ['list of strings', ['--out' => 'a']],
            ['over 100000 bytes', [str_repeat('x', 200_000)]],
            ['over 100000 bytes', array_fill(0, 50_000, '')],
        ];
        foreach ($refusals as [$message, $args]) {
            self::assertFails(InvalidArgumentException::class, $message, static fn() => self::sh('true', $args));
        }
        self::assertSame("99000\n", self::sh('echo ${#1}', [str_repeat('x', 99_000)]));
    }

    public function test_only_a_bundled_file_with_an_interpreter_runs(): void
    {
        $this->skills(['refunds/-c.SH' => 'echo ran', 'refunds/.private.sh' => '', 'shipping/track.sh' => '']);

        self::assertSame("ran\n", Skills::script('refunds', '${CLAUDE_SKILL_DIR}/-c.SH')->output);
        foreach ([
            '.private.sh',
            'missing.sh',
            '../shipping/track.sh',
            resource_path('skills/shipping/track.sh'),
        ] as $path) {
            self::assertFails(UnavailableException::class, '', static fn() => Skills::script('refunds', $path));
        }
        self::assertFails(
            InvalidArgumentException::class,
            'no interpreter',
            static fn() => Skills::script('refunds', 'policy.md'),
        );
        self::assertFails(
            UnavailableException::class,
            'does not exist',
            static fn() => Skills::script('other', 'a.sh'),
        );
    }

    public function test_a_hidden_skill_runs_from_code_and_a_disabled_one_does_not(): void
    {
        $this->skills([
            'quiet/SKILL.md' => Folder::md("description: Q.\ndisable-model-invocation: true"),
            'quiet/a.sh' => 'echo ran',
        ]);
        self::assertSame("ran\n", Skills::script('quiet', 'a.sh')->output);

        config(['skills.disabled' => ['quiet']]);
        foreach (['quiet', Skill::fromDirectory(resource_path('skills/quiet'))] as $skill) {
            self::assertFails(UnavailableException::class, 'disabled', static fn() => Skills::script($skill, 'a.sh'));
        }
    }

    public function test_every_kind_of_source_runs_with_its_other_files(): void
    {
        $files = [
            'scripts/run.py' => "from scripts.words import WORD\nprint(WORD, open('/skill/a.bin', 'rb').read())",
            'scripts/words.py' => 'WORD = "hi"',
        ];
        $markdown = Folder::md("name: kind\ndescription: Kind.");
        $this->folder->write(array_combine(
            array_map(static fn(string $path): string => "disk/kind/{$path}", [
                ...array_keys($files),
                'SKILL.md',
                'a.bin',
            ]),
            [...array_values($files), $markdown, 'b'],
        ));
        $inFolder = Skill::fromDirectory(base_path('disk/kind'));
        $sources = [
            base_path('disk'),
            new Skill('kind', 'Kind.', 'Body.', [...$files, 'a.bin' => str('b')]),
            Skill::fromArchive($inFolder->toArchive()),
            [
                'name' => 'kind',
                'markdown' => $markdown,
                'files' => [...$files, 'a.bin' => 'b'],
            ],
            Skills::disk(Storage::build(base_path('disk'))),
        ];

        foreach ($sources as $source) {
            Skills::sourcesUsing(static fn(): array => [$source]);
            $result = Skills::script('kind', 'scripts/run.py');

            self::assertSame("hi b'b'\n", $result->output, $result->errors);
        }
    }

    public function test_a_changed_file_shows_in_the_next_run(): void
    {
        foreach (['one', 'two'] as $word) {
            $this->skills(['refunds/a.sh' => 'cat /skill/word', 'refunds/word' => $word]);

            self::assertSame($word, Skills::script('refunds', 'a.sh')->output);
        }
    }

    public function test_an_interpreter_comes_from_the_config_and_a_missing_one_is_no_result(): void
    {
        self::limit(['interpreters' => ['txt' => ['head', '-n1'], 'rb' => 'no-such-ruby']]);
        $skill = new Skill('a', 'A.', 'Body.', ['a.txt' => "one\ntwo", 'a.rb' => '', 'a.sh' => '']);

        self::assertSame("one\n", Skills::script($skill, 'a.txt')->output);
        self::assertFails(
            SandboxException::class,
            'no-such-ruby]. Install it',
            static fn() => Skills::script($skill, 'a.rb'),
        );
        self::assertFails(InvalidArgumentException::class, '.txt, .rb', static fn() => Skills::script($skill, 'a.sh'));
    }

    public static function brokenSandboxes(): iterable
    {
        yield 'not installed' => [null, 'apt-get install bubblewrap'];
        yield 'too old' => ['Unknown option --disable-userns', '0.8 or later'];
        yield 'Docker' => ['No permissions to create new namespace', 'seccomp=unconfined'];
        yield 'Ubuntu' => ['setting up uid map: Permission denied', 'AppArmor'];
    }

    #[DataProvider('brokenSandboxes')]
    public function test_where_it_cannot_start_nothing_runs_and_about_says_why(?string $says, string $remedy): void
    {
        if ($says !== null) {
            $this->folder->write(['bwrap' => "#!/bin/sh\necho 'bwrap: {$says}' >&2; exit 1"]);
            chmod(base_path('bwrap'), 0o755);
        }
        $this->app->instance(Sandbox::class, new Bubblewrap(base_path('bwrap')));
        $workspace = new Workspace();

        $failure = self::assertFails(
            SandboxException::class,
            $remedy,
            static fn() => self::sh('touch ran', [], $workspace),
        );
        self::assertStringContainsString($says ?? 'No such file', $failure->getMessage());
        self::assertSame([], $workspace->files());
        self::assertStringContainsString($remedy, $this->console('about', ['--only' => 'skillet', '--json' => true]));
    }

    public function test_it_runs_under_open_basedir(): void
    {
        $run = static fn(): string => self::script('php', '<?php echo implode(" ", get_loaded_extensions());')->output;

        self::assertSame($run(), self::inFork(static function () use ($run): string {
            ini_set('open_basedir', sys_get_temp_dir());

            return $run();
        }));
    }

    public function test_about_says_that_scripts_can_run(): void
    {
        self::assertStringContainsString('can run, in Bubblewrap', $this->console('about', ['--only' => 'skillet']));
    }

    public function test_an_app_can_bring_its_own_sandbox(): void
    {
        $this->app->instance(Sandbox::class, new class implements Sandbox {
            public function run(Script $script): ScriptResult
            {
                return new ScriptResult(3, implode(' ', [
                    $script->skill->name,
                    $script->limits->timeout,
                    ...$script->command,
                ]));
            }

            public function check(): void {}
        });

        self::assertSame('probe 30 python3 /skill/run.py -v', self::script('py', '', ['-v'])->output);
    }
}
