<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** Why a file or a skill cannot reach a model. */
final class TrueCauseTest extends TestCase
{
    use EveryKindOfSource;

    private const string POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:abab\nsize 9000\n";

    public static function unreadable(): array
    {
        $large = static fn($unit) => static fn() => str_repeat($unit, intdiv(300_000, strlen($unit)));

        return [
            'a Git LFS pointer' => [self::POINTER, 'lfs-pointer', 'Git LFS'],
            'a pointer with Windows line ends' => [str_replace("\n", "\r\n", self::POINTER), 'lfs-pointer', 'Git LFS'],
            "Excel's plain CSV" => ["item;price\r\nTh\xE9;3\r\n", 'file-not-text', 'UTF-8'],
            'a large one' => [$large("Th\xE9;3\r\n"), 'file-not-text', 'UTF-8'],
            'Shift JIS' => [mb_convert_encoding("緑茶の淹れ方\n", 'SJIS'), 'file-not-text', 'UTF-8'],
            'UTF-16 without a mark' => [mb_convert_encoding("Green tea.\n", 'UTF-16LE'), 'file-not-text', 'UTF-8'],
            'UTF-32' => [mb_convert_encoding("\u{FEFF}Green tea.\n", 'UTF-32LE'), 'file-not-text', 'UTF-8'],
            'a NUL' => ["Green\0 tea.\n", 'file-not-text', 'NUL'],
            'a large image' => [$large("\x89PNG\r\n\x1A\n\0\xFF"), 'file-binary', 'binary'],
            'a PDF' => ["%PDF-1.7\n%\xE2\xE3\xCF\xD3\n1 0 obj\n", 'file-binary', 'binary'],
            'a zip' => ["PK\x03\x04\x14\0\0\0\x08\0word/document.xml", 'file-binary', 'binary'],
            "a cloud's key" => [json_encode(['private_key' => WithheldTest::KEY]), 'file-secret', 'private key'],
            'a key under any name' => [WithheldTest::KEY, 'file-secret', 'private key'],
        ];
    }

    #[DataProvider('unreadable')]
    public function testARefusalNamesItsTrueCause(string|\Closure $bytes, string $code, string $cause): void
    {
        foreach ($this->everyKind(['a' => ['f.dat' => value($bytes)]]) as $kind => $catalog) {
            if ($kind === 'stored' && $bytes instanceof \Closure) {
                continue;
            }
            foreach (['f.dat', 'f.dat#part=1'] as $path) {
                $reply = (new LoadSkill($catalog))->call(['name' => 'a', 'path' => $path]);
                self::assertSame($code, $reply->code);
                self::assertStringContainsString($cause, $reply->text);
            }
            self::assertSame([$code], array_column($catalog->validate(), 'code'));
        }
    }

    public function testOnlyALargeTextThatAModelMayWantIsAWarning(): void
    {
        $files = array_fill_keys(['manual.md', 'map.svg'], str_repeat('x', 300_000));
        $problems = (new Skill('a', 'Fine.', '', $files))->validate();

        self::assertSame(['file-too-large'], array_column($problems, 'code'));
        self::assertStringContainsString('manual.md', $problems[0]->cause);
    }

    public function testALargeStoredFileIsRefusedWithoutFetchingIt(): void
    {
        $file = self::stored(str_repeat('x', 300_000));
        $files = array_fill_keys(['big.md', 'map.PNG', '.env'], $file);
        $tool = new LoadSkill(new SkillCatalog([['folder' => 'a', 'markdown' => self::FINE, 'files' => $files]]));
        $codes = array_map(static fn($path) => $tool->call(['name' => 'a', 'path' => $path])->code, array_keys($files));

        self::assertSame([['file-too-large', 'file-binary', 'file-missing'], 0], [$codes, $file->fetches]);
    }

    public function testASkillFileNamesItsTrueCause(): void
    {
        $this->folder->write([
            'skills/a/SKILL.md' => self::POINTER,
            'skills/b/SKILL.md' => Folder::md("description: Fi\0ne."),
        ]);
        [$pointer, $nul] = $this->catalog(requireDescription: false)->diagnostics();

        self::assertSame(['lfs-pointer', 'It holds a NUL byte. Remove the NUL.'], [$pointer->code, $nul->message]);
    }

    public function testAHugeNameLeavesItsSkillOut(): void
    {
        foreach ([256 => 3, 257 => 0] as $length => $loaded) {
            $this->folder->write([
                'skills/a/SKILL.md' => Folder::md('name: ' . str_repeat('é', $length) . "\ndescription: Fine."),
            ]);
            $catalog = new SkillCatalog([
                "{$this->folder}/skills",
                new Skill(str_repeat('m', $length), 'Fine.', ''),
                ['name' => str_repeat('n', $length), 'markdown' => self::FINE],
            ]);

            self::assertCount($loaded, $catalog);
            self::assertSame(
                array_fill(0, 3 - $loaded, 'name-too-long'),
                array_column($catalog->diagnostics(), 'code'),
            );
        }
    }
}
