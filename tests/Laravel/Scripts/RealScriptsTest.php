<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Scripts;

use InvalidArgumentException;
use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Scripts\Files\TempRoot;
use Skillet\Skill;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\McpApp;

/** Scripts as their authors write and save them, and as apps run them. */
final class RealScriptsTest extends TestCase
{
    public static function scripts(): iterable
    {
        yield 'Python, with a sibling and a reference' => [[
            'scripts/a.py' => "from pathlib import Path\nfrom b import NAME\nprint((Path(__file__).parent / '../references' / NAME).read_text())",
            'scripts/b.py' => 'NAME = "word.md"',
            'references/word.md' => 'ran',
        ]];
        yield 'Python from Windows' => [['a.py' => "\u{FEFF}print('ran')\r\n"]];
        yield 'an ES module' => [[
            'scripts/a.js' => "import {word} from './b.js'; console.log(await word)",
            'scripts/b.js' => "export const word = 'ran'",
            'package.json' => '{"type": "module"}',
        ]];
        yield 'shell from Windows, with its neighbours' => [[
            'a.sh' => "\u{FEFF}set -eu\r\n. \"\${0%/*}/b.sh\"\r\n/skill/c \$word\r\n",
            'b.sh' => "word=ran\r\n",
            'c' => "#!/usr/bin/env python3\r\nimport sys; print(sys.argv[1])\r\n",
        ]];
        yield 'shell that carries data' => [['a.sh' => "tail -n1 \$0 | tr -cd '\\r' | sed 's/./ran\\n/'; exit\n\r\n"]];
        yield 'PHP from Windows' => [['a.php' => "\u{FEFF}<?php\r\ndeclare(strict_types=1);\r\necho \"ran\\n\";"]];
        yield 'no extension, through env' => [['bin/a' => "#!/usr/bin/env -S python -u\r\nprint('ran')"]];
        yield 'no extension, by path' => [['a' => "#! /bin/sh\necho ran"]];
    }

    #[DataProvider('scripts')]
    public function test_it_runs(array $files): void
    {
        $result = Skills::script(new Skill('a', 'A.', 'Body.', $files), array_key_first($files));

        self::assertSame(["ran\n", ''], [$result->output, $result->errors]);
    }

    public function test_a_first_line_chooses_no_program_that_the_config_lacks(): void
    {
        foreach (["#!/bin/cat\n", "#!/usr/bin/env perl\n", "echo ran\n", "\xff"] as $code) {
            $skill = new Skill('a', 'A.', 'Body.', ['a' => $code]);

            self::assertFails(
                InvalidArgumentException::class,
                'no interpreter',
                static fn() => Skills::script($skill, 'a'),
            );
        }
    }

    public function test_node_finds_the_packages_of_a_configured_folder(): void
    {
        $packages = new Folder(['node_modules/word/index.js' => "module.exports = 'ran'"]);
        self::limit(['folders' => [$packages->path]]);

        self::assertSame("ran\n", self::script('mjs', "import word from 'word'; console.log(word)")->output);
        self::assertSame("ran\n", self::script('cjs', "console.log(require('word'))")->output);
    }

    public function test_no_copy_of_the_skill_outlives_the_run(): void
    {
        $name = bin2hex(random_bytes(8)) . '.sh';

        self::assertSame("ran\n", Skills::script(new Skill('a', 'A.', 'Body.', [$name => 'echo ran']), $name)->output);
        self::assertSame([], glob(TempRoot::path() . "/*/{$name}"));
    }

    public function test_it_runs_in_a_web_request_that_ignores_its_children_and_has_no_environment(): void
    {
        $app = new McpApp([
            'resources/skills/a/SKILL.md' => Folder::md('description: A.'),
            'resources/skills/a/a.sh' => 'ls /proc/1/fd; exit 3',
            'routes/web.php' => <<<'PHP'
                <?php
                Illuminate\Support\Facades\Route::get('/mcp', function () {
                    pcntl_signal(SIGCHLD, SIG_IGN);
                    array_map(putenv(...), ['PATH', 'HOME']);
                    $result = Skillet\Laravel\Facades\Skills::script('a', 'a.sh');

                    return $result->output . $result->exitCode;
                })->withoutMiddleware('web');
                PHP,
        ]);

        self::assertSame("0\n1\n2\n3", file_get_contents($app->url()));
    }
}
