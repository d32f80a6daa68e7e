<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Skill;
use Skillet\SkillException;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;
use Skillet\Tests\Support\Zip;

/** tests/System/PackersTest.php has the archives of real packers. */
final class ArchiveTest extends TestCase
{
    private const string MARKDOWN = "---\nname: a\ndescription: Fine.\n---\nSee [it](refs/café.md).\n";
    private const array FILES = ['SKILL.md' => self::MARKDOWN, 'refs/café.md' => 'Note.'];
    private const array FOLDER = ['method' => 0, 'mode' => 0o040_755];
    private const array LINK = ['data' => '/etc/passwd', 'mode' => 0o120_777];

    public static function shapes(): iterable
    {
        $dos = ['system' => 0, 'mode' => 0];
        $streamed = ['flags' => 8];
        $commit = str_repeat('5e', 20);

        yield 'one top folder' => [Zip::of(Zip::below('a', self::FILES))];
        yield 'at the root' => [Zip::of(self::FILES)];
        yield 'below ./' => [Zip::of(['./' => self::FOLDER, '/' => self::FOLDER] + Zip::below('.', self::FILES))];
        yield 'Finder' => [Zip::of([
            'a/' => self::FOLDER,
            'a/.DS_Store' => "\0\0\0\1Bud1",
            '__MACOSX/a/._.DS_Store' => "\0\5\26\7",
            'a/SKILL.md' => ['data' => self::MARKDOWN] + $streamed,
            '__MACOSX/a/._SKILL.md' => "\0\5\26\7",
            "a/refs/cafe\u{301}.md" => ['data' => 'Note.'] + $streamed,
            "a/refs/._cafe\u{301}.md" => "\0\5\26\7",
        ])];
        yield 'PowerShell 5' => [Zip::of([
            'a\\refs\\' => $dos,
            'a\\SKILL.md' => ['data' => self::MARKDOWN] + $dos,
            'a\\refs\\café.md' => ['data' => 'Note.', 'flags' => 0x800] + $dos,
        ])];
        yield 'Explorer, in its code page' => [Zip::of([
            'a/SKILL.md' => ['data' => self::MARKDOWN] + $dos,
            "a/refs/caf\x82.md" => ['data' => 'Note.'] + $dos,
        ])];
        yield 'WinRAR, with the name again in Unicode' => [Zip::of([
            'a/SKILL.md' => self::MARKDOWN,
            'a/refs/caf_.md' => [
                'data' => 'Note.',
                'extra' => pack('vvCV', 0x7075, 20, 1, crc32('a/refs/caf_.md')) . 'a/refs/café.md',
            ],
        ])];
        yield 'GitHub, a repository that is a skill' => [Zip::of(Zip::below('a-skill-1.0', self::FILES), $commit)];
        yield 'GitHub, unpacked and zipped again' => [Zip::of(Zip::below('repo-main', self::FILES))];
        yield 'GitHub, a repository with a skill' => [Zip::of([
            'repo-main/README.md' => 'Not of the skill.',
            'repo-main/CLAUDE.md' => self::LINK,
            'repo-main/.claude/skills/own/SKILL.md' => self::FINE,
        ] + Zip::below('repo-main/skills/a', self::FILES), $commit)];
        yield 'a skill in a dot-folder alone' => [Zip::of(Zip::below('repo-main/.agents/skills/a', self::FILES))];
        yield 'with what a package manager left' => [Zip::of(Zip::below(
            'a',
            self::FILES
            + [
                'node_modules/.bin/x' => self::LINK,
                ...Zip::below('node_modules/x', array_fill(0, 2000, '')),
            ],
        ))];
    }

    #[DataProvider('shapes')]
    public function testEachShapeGivesTheSkillOfTheFolder(string $archive): void
    {
        $folder = Skill::fromDirectory($this->folder->write(Zip::below('a', self::FILES)) . '/a');
        $skill = Skill::fromArchive($archive);

        self::assertSame([$folder->render(), $folder->digest(), null], [
            $skill->render(),
            $skill->digest(),
            $skill->path,
        ]);
        self::assertSame(['Note.', []], [$skill->read('refs/café.md'), $skill->validate()]);
    }

    /** @mago-expect lint:halstead A table. */
    public static function faults(): iterable
    {
        $with = static fn(array $entries): string => Zip::of(['a/SKILL.md' => self::MARKDOWN] + $entries);
        $invalid = 'archive-invalid';

        yield 'empty' => ['', $invalid, 'is empty'];
        yield 'text' => [self::MARKDOWN, $invalid, 'not a zip'];
        yield 'gzip' => [gzencode(self::MARKDOWN), $invalid, 'not a zip'];
        yield 'cut short' => [substr($with([]), 0, -30), $invalid, 'cut short'];
        yield 'a wrong checksum' => [$with(['a/n' => ['data' => 'x', 'crc' => 1]]), $invalid, '[a/n] is damaged'];
        yield 'not Deflate' => [$with(['a/n' => ['data' => 'x', 'packed' => "\xFF\xFF"]]), $invalid, 'is damaged'];
        yield 'less than it states' => [$with(['a/n' => ['data' => 'x', 'size' => 2]]), $invalid, 'is damaged'];
        yield 'more than it states' => [$with(['a/n' => ['data' => 'xy', 'size' => 1]]), $invalid, 'stated size'];
        yield 'encrypted' => [$with(['a/n' => ['flags' => 1]]), $invalid, 'encrypted'];
        yield 'bzip2' => [$with(['a/n' => ['data' => 'x', 'method' => 12]]), $invalid, 'another method'];
        foreach ([
            '../x',
            'a/../../x',
            'a/b/../c',
            'a\\..\\..\\x',
            '/etc/x',
            '\\\\host\\x',
            'C:\\x',
            '../',
            '__MACOSX/../x',
        ] as $path) {
            yield $path => [$with([$path => '']), $invalid, "[{$path}] has a path that leads outside"];
        }
        yield 'a NUL' => [$with(["a/x\0.md" => '']), $invalid, '[a/x␀.md]'];
        yield 'a long name' => [$with([str_repeat('x', 5000) => '']), $invalid, '…] has a name'];
        yield 'a link' => [$with(['a/n' => self::LINK]), $invalid, '[a/n] is a link'];
        yield 'a link as SKILL.md' => [Zip::of(['SKILL.md' => self::LINK]), $invalid, 'is a link'];
        yield 'a link as the folder' => [$with(['a' => self::LINK]), $invalid, '[a] is a link'];
        foreach (['a/SKILL.md', 'a\\SKILL.md', 'a/./SKILL.md', 'a//SKILL.md', 'a/SKILL.md/x'] as $name) {
            yield "again as {$name}" => [
                $with([['name' => $name], 'a/SKILL.md.txt' => '']),
                $invalid,
                '[a/SKILL.md] is repeated',
            ];
        }
        yield 'again, decomposed' => [$with(['a/é' => '', "a/e\u{301}" => '']), $invalid, 'is repeated'];
        yield 'no entry' => [Zip::of([]), 'archive-not-one-skill', 'no SKILL.md'];
        yield 'no skill' => [Zip::of(['a/README.md' => '']), 'archive-not-one-skill', 'no SKILL.md'];
        yield 'two skills' => [$with(['a-b/deep/SKILL.md' => '']), 'archive-not-one-skill', '2 skills: [a-b/deep, a]'];
        yield 'many files' => [$with(Zip::below('a', array_fill(0, 1000, ''))), 'archive-too-large', '1,001 files'];
        yield 'large, unpacked' => [$with(['a/n' => ['size' => 50 << 20]]), 'archive-too-large', '50 MiB'];
        yield 'a large SKILL.md' => [Zip::of(['SKILL.md' => ['size' => 2 << 20]]), 'skill-too-large', '1 MiB'];
        yield 'no name and no folder' => [Zip::of(['SKILL.md' => self::FINE]), 'name-missing', 'no name'];
    }

    #[DataProvider('faults')]
    public function testEachFaultIsNamed(string $archive, string $code, string $message): void
    {
        $failure = self::assertFails(SkillException::class, $message, static fn() => Skill::fromArchive($archive));

        self::assertSame($code, $failure->diagnostic->code);
    }

    public static function skillFiles(): iterable
    {
        yield 'no name' => [self::FINE];
        yield 'another name' => [Folder::md("name: Other\ndescription: Use when: asked", '[x](gone.md) [y](.env)')];
        yield 'a name that starts the folder\'s' => [Folder::md("name: a\ndescription: Fine.")];
        yield 'UTF-16' => ["\xFF\xFE" . mb_convert_encoding(self::FINE, 'UTF-16LE', 'UTF-8')];
        yield 'no description' => [Folder::md('name: a')];
        yield 'an open fence' => ["---\nname: a\n"];
        yield 'a body that is not text' => [self::FINE . "\xE9"];
    }

    #[DataProvider('skillFiles')]
    public function testTheRulesAndDiagnosticsAreAFolders(string $markdown): void
    {
        $files = Zip::below('a-b', [
            'SKILL.md' => $markdown,
            'x/SKILL.md' => '',
            '.env' => '',
            'id_rsa' => '',
            'n.md~' => '',
            'b.bin' => "\0",
        ]);
        $this->folder->write($files);
        $outcome = function (callable $load): array {
            try {
                $skill = $load();
                $found = $skill->validate();
            } catch (SkillException $failure) {
                $found = [$failure->diagnostic];
            }

            return [($skill ?? null)?->render(), $this->places($found), array_column($found, 'remedy')];
        };

        self::assertSame(
            $outcome(fn() => Skill::fromDirectory("{$this->folder}/a-b")),
            $outcome(static fn() => Skill::fromArchive(Zip::of($files))),
        );
    }

    public function testAHostileArchiveIsRefusedUnderACapOnMemory(): void
    {
        $stream = deflate_init(ZLIB_ENCODING_RAW);
        $gigabyte = str_repeat(deflate_add($stream, str_repeat("\0", 1 << 20), ZLIB_FULL_FLUSH), 1024) . "\3\0";
        $nothing = str_repeat("\0\0\0\xFF\xFF", 400_000) . "\3\0";
        $fields = str_repeat(pack('vv', 0xBEEF, 0), 16_000);
        $with = static fn(array $entries): string => Zip::of($entries + ['SKILL.md' => self::MARKDOWN]);
        $this->folder->write([
            'honest' => $with([['packed' => $gigabyte, 'size' => 1 << 30]]),
            'lying' => $with([['packed' => $gigabyte, 'size' => 1000]]),
            'shared' => $with([...array_fill(0, 900, ['packedSize' => strlen($nothing)]), ['packed' => $nothing]]),
            'entries' => $with(array_fill(0, 65_000, ['method' => 0])),
            'fields' => $with([...array_fill(0, 200, ['extra' => $fields]), ['crc' => 1]]),
        ]);
        $code = 'foreach (glob("$argv[1]/*") as $file) try { Skill::fromArchive(file_get_contents($file)); } catch (SkillException $e) { echo basename($file), " ", $e->diagnostic->code, "\n"; }';

        self::assertSame("entries archive-too-large\nfields archive-invalid\nhonest archive-too-large\nlying archive-invalid\nshared archive-invalid\n", Php::run($code, [
            $this->folder,
        ]));
    }

    public function testTheLimitsAreExactAndCanBeSet(): void
    {
        $archive = static fn(int $files, int $bytes): string => Zip::of([
            'SKILL.md' => self::MARKDOWN,
            'n' => str_repeat('x', $bytes - strlen(self::MARKDOWN)),
        ] + array_fill(0, $files - 2, ''));
        $skill = Skill::fromArchive($archive(3, 1024));
        ini_set('skillet.archive_size', '1K');
        ini_set('skillet.archive_files', '3');
        try {
            self::assertSame($skill->digest(), Skill::fromArchive($archive(3, 1024))->digest());
            self::assertFails(SkillException::class, '1 KiB', static fn() => Skill::fromArchive($archive(3, 1025)));
            self::assertFails(
                SkillException::class,
                'limit of 3',
                static fn() => Skill::fromArchive($archive(4, 1024)),
            );
            self::assertFails(SkillException::class, '1 KiB', static fn() => Skill::fromArchive(str_repeat('x', 1025)));
            ini_set('skillet.archive_files', '2');
            self::assertFails(SkillException::class, 'limit of 2', $skill->toArchive(...));
        } finally {
            ini_restore('skillet.archive_size');
            ini_restore('skillet.archive_files');
        }
    }
}
