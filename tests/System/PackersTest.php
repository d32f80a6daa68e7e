<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\TestCase;
use Skillet\Skill;
use Skillet\SkillException;
use Skillet\Tests\Support\AssertsFailures;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;
use Skillet\Tests\Support\Zip;
use ZipArchive;

/** Real packers and unpackers, and the real `npx skills`. scripts/setup-packers installs them. */
final class PackersTest extends TestCase
{
    use AssertsFailures;

    private const string GIT = 'cd a && git init -q && git -c core.autocrlf=false add -A && git -c user.name=a -c user.email=a@example.com commit -qm a && git archive --format=zip -o ../out.zip';

    private Folder $folder;

    protected function setUp(): void
    {
        $this->folder = new Folder(Zip::below('a', [
            'SKILL.md' => Folder::md("name: a\ndescription: Fine.", '[It](refs/café.md)'),
            '.gitignore' => '*.log',
            'Z.md' => "Windows\r\nline ends\r",
            'empty' => '',
            'evals/evals.json' => '[]',
            'logo.png' => "\x89PNG\r\n\0" . str_repeat(hash('sha512', '', true), 4000),
            'refs/café.md' => str_repeat("A note.\n", 9000),
            'refs/日本語 (1).md' => 'Another.',
            'refs/metadata.json' => '{}',
            'refs-old.md' => 'Sorts before refs/.',
            'run.sh' => "#!/bin/sh\necho ran",
        ]));
    }

    protected function tearDown(): void
    {
        unset($this->folder);
    }

    public static function packers(): iterable
    {
        yield 'zip' => ['zip -qr out.zip a'];
        yield 'zip, from inside' => ['cd a && zip -qr ../out.zip .'];
        yield 'zip, stored' => ['zip -qr0 out.zip a'];
        yield 'zip, streamed' => ['zip -qr - a | cat >out.zip'];
        yield 'zip, as Zip64' => ['zip -qr -fz out.zip a'];
        yield 'zip, with a comment' => ['echo PK | zip -qrz out.zip a'];
        yield '7-Zip' => ['7z a -tzip -mx=9 out.zip a'];
        yield 'Python' => ['python3 -m zipfile -c out.zip a'];
        yield 'git archive' => [self::GIT . ' HEAD'];
        yield 'git archive, as GitHub runs it' => [self::GIT . ' --prefix=repo-1.2/ HEAD'];
    }

    #[DataProvider('packers')]
    public function testEachPackersArchiveIsTheFolder(string $command): void
    {
        $this->shell($command);

        self::assertSame(self::facts($this->original()), self::facts($this->packed()));
    }

    public function testPhpsArchiveIsTheFolder(): void
    {
        $archive = new ZipArchive();
        $archive->open("{$this->folder}/out.zip", ZipArchive::CREATE);
        foreach (explode("\n", trim($this->shell('find a -type f'))) as $path) {
            $archive->addFile("{$this->folder}/{$path}", $path);
        }
        $archive->close();

        self::assertSame(self::facts($this->original()), self::facts($this->packed()));
    }

    public static function refusals(): iterable
    {
        yield 'ZipCrypto' => ['zip -qr -P x out.zip a', 'encrypted'];
        yield 'AES' => ['7z a -tzip -px -mem=AES256 out.zip a', 'encrypted'];
        yield 'LZMA' => ['7z a -tzip -mm=LZMA out.zip a', 'another method'];
        yield '7z' => ['7z a out.7z a && mv out.7z out.zip', 'not a zip'];
        yield 'a link' => ['ln -s /etc/passwd a/n.md && zip -qry out.zip a', '[a/n.md] is a link'];
        yield 'a link, by git' => ['ln -s Z.md a/n.md && ' . self::GIT . ' HEAD', '[n.md] is a link'];
        yield 'a path that climbs' => ['mkdir b && cd b && zip -qr ../out.zip ../a', 'leads outside'];
        yield 'in parts' => ['zip -qr0 -s 64k out.zip a', 'archive'];
    }

    #[DataProvider('refusals')]
    public function testWhatCannotBeReadIsNamed(string $command, string $message): void
    {
        $this->shell($command);

        self::assertFails(SkillException::class, $message, $this->packed(...));
    }

    public function testOtherToolsUnpackWhatIsPacked(): void
    {
        $this->folder->write(['a.skill' => $this->original()->toArchive()]);
        $this->shell('unzip -q a.skill -d 1 && 7z x -o2 a.skill && python3 -m zipfile -e a.skill 3');

        foreach ([1, 2, 3] as $tool) {
            self::assertSame(
                $this->original()->manifest(),
                Skill::fromDirectory("{$this->folder}/{$tool}/a")->manifest(),
            );
        }
        self::assertSame("ran\n", $this->shell('1/a/run.sh'));
    }

    public function testTheDigestIsWhatNpxSkillsPins(): void
    {
        $this->folder->write(Zip::below('a', [
            '__pycache__/x.pyc' => 'x',
            '__pypackages__/x' => 'x',
            'node_modules/x/index.js' => 'x',
            'id_rsa' => 'x',
            "\u{FF21}.md" => 'Before the next in UTF-8, and after it in UTF-16.',
            "\u{1F600}.md" => "\r\r\n",
            'inside.md' => ['link' => 'Z.md'],
            'also' => ['link' => 'refs'],
        ]));
        $this->shell(
            'mkdir app home && cd app && HOME=$PWD/../home '
            . escapeshellarg(Php::ROOT . '/.toolchain/bin/npx-skills')
            . ' add ../a --yes --agent universal',
        );
        $pinned = json_decode(file_get_contents("{$this->folder}/app/skills-lock.json"))->skills->a->computedHash;

        self::assertSame($pinned, $this->original()->digest());
        self::assertSame($pinned, Skill::fromDirectory("{$this->folder}/app/.agents/skills/a")->digest());
    }

    private function shell(string $command): string
    {
        return Php::succeed(['bash', '-c', $command], $this->folder->path, ['LC_ALL' => 'C.UTF-8']);
    }

    private function original(): Skill
    {
        return Skill::fromDirectory("{$this->folder}/a");
    }

    private function packed(): Skill
    {
        return Skill::fromArchive(file_get_contents("{$this->folder}/out.zip"));
    }

    private static function facts(Skill $skill): array
    {
        return [
            $skill->render(),
            $skill->manifest(),
            $skill->digest(),
            $skill->evals(),
            array_column($skill->validate(), 'code'),
        ];
    }
}
