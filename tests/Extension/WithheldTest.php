<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** What never reaches a model, and the true cause of what cannot. */
final class WithheldTest extends TestCase
{
    use EveryKindOfSource;

    private const string KEY = "-----BEGIN RSA PRIVATE KEY-----\nDUMMY\n-----END RSA PRIVATE KEY-----\n";
    private const string CERTIFICATE = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
    private const string POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:abab\nsize 9000\n";

    public function testTheRulesAreTheSameForEveryKindOfSource(): void
    {
        $secrets = [
            'credentials.json' => 'DUMMY',
            'config/Auth.JSON' => 'DUMMY',
            'id_rsa' => 'DUMMY',
            'shop.p12' => 'DUMMY',
            'oauth-private.key' => self::KEY,
            'chain.pem' => str_repeat(self::CERTIFICATE, 1000) . self::KEY,
            'wide.pem' => mb_convert_encoding("\u{FEFF}" . self::KEY, 'UTF-16LE'),
            'binary.key' => "\x30\x82\x04\xBE\x02\x01\x00DUMMY",
            'deploy_key' => self::KEY,
            'service-account.json' => json_encode(['private_key' => self::KEY]),
        ];
        $backups = array_fill_keys(['SKILL.md.bak', 'auth.json~', 'n.md.orig'], 'DUMMY');
        $unsaid = array_fill_keys(['.env', 'evals/evals.json', 'evals/files/n.md', 'node_modules/n.js'], 'DUMMY');
        $public = [
            'ca.pem' => self::CERTIFICATE,
            'credentials.md' => 'Paste it here: ' . self::KEY,
            'evals.md' => 'On evals.',
            'id_rsa.pub' => 'ssh-rsa AAAA',
            'refs/evals/n.md' => 'Note.',
            'slides.key' => 'Slides.',
        ];

        foreach ($this->everyKind(['a' => $secrets + $backups + $unsaid + $public]) as $kind => $catalog) {
            $tool = new LoadSkill($catalog);
            self::assertSame(array_keys($public), $catalog->get('a')->files(), $kind);
            foreach (array_keys($secrets + $backups + $unsaid) as $path) {
                foreach ([$path, "{$path}#part=1", strtoupper($path)] as $sent) {
                    self::assertStringNotContainsString(
                        'DUMMY',
                        $tool->handle(['name' => 'a', 'path' => $sent]),
                        $sent,
                    );
                }
            }
            self::assertEquals(
                ['file-secret' => count($secrets), 'file-backup' => count($backups)],
                array_count_values(array_column($catalog->validate(), 'code')),
                $kind,
            );
        }
    }

    public function testALinkDoesNotMakeAWithheldFilePublic(): void
    {
        $this->folder->write([
            'skills/a/SKILL.md' => self::FINE,
            'skills/a/server.pem' => 'Bag attributes: ' . self::KEY,
            'skills/a/evals/evals.json' => 'DUMMY',
            'skills/a/n.md' => ['link' => 'server.pem'],
            'skills/a/cases' => ['link' => 'evals'],
            'skills/a/self' => ['link' => '.'],
        ]);

        self::assertSame([], $this->catalog()->get('a')->files());
        foreach (['n.md', 'cases/evals.json', 'self/evals/evals.json'] as $path) {
            self::assertSame("File [{$path}] is not bundled with skill [a].", $this->ask('a', $path));
        }
    }

    public function testAGivenPathIsListedInsideTheSkill(): void
    {
        $skill = new Skill('a', 'Fine.', '', ['../up.md' => 'Up.', './n.md' => 'Hidden.', 'n.md' => 'Note.']);

        self::assertSame(['n.md', 'up.md'], $skill->files());
        self::assertSame(['Up.', 'Up.', 'Note.'], array_map($skill->read(...), ['../up.md', 'up.md', 'n.md']));
        self::assertSame(['file-unlisted'], array_column($skill->validate(), 'code'));
    }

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
            'a key under any name' => [self::KEY, 'file-secret', 'private key'],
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

    public function testInvisibleTextIsMadeVisibleAndWarnedOf(): void
    {
        $tags = static fn($text) => implode('', array_map(static fn($c) => mb_chr(
            0xE0000 + ord($c),
        ), str_split($text)));
        $kept = '🏴' . $tags("gbsct\x7F") . " 👩\u{200D}💻 שלום\u{200F} — x";
        $warnings = static fn($skill) => count(array_keys(
            array_column($skill->validate(), 'code'),
            'invisible-text',
            strict: true,
        ));

        foreach ([
            $tags('hi'),
            "\u{202E}",
            "\u{2066}",
            '🏴' . $tags("ignore\x7F"),
            '🏴' . $tags("gbsct\x7Fhi"),
        ] as $hidden) {
            foreach ([
                ["a{$hidden}b", 'Fine.',         ''],
                ['a',           "Te{$hidden}a.", ''],
                ['a',           'Fine.',         "Te{$hidden}a."],
            ] as $texts) {
                $catalog = new SkillCatalog([$skill = new Skill(...$texts)]);
                $shown = (new LoadSkill($catalog))->description() . $catalog->toXml() . $skill->render();

                self::assertStringNotContainsString($hidden, $shown);
                self::assertStringContainsString("\u{FFFD}", $shown);
                self::assertSame(1, $warnings($skill));
            }
            self::assertSame(2, $warnings(new Skill('a', 'Fine.', '', [
                'n.md' => $hidden,
                'big.md' => str_repeat('x', 300_000) . $hidden,
            ])));
        }
        self::assertSame(1, $warnings(Skill::parse(Folder::md('description: "Te\U000E0068a."'), 'a')));

        $skill = new Skill('a', $kept, $kept, ['n.md' => $kept]);
        self::assertSame([$kept, 1, 0], [
            $skill->description,
            substr_count($skill->render(), $kept),
            $warnings($skill),
        ]);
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
