<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\TestWith;
use Skillet\LoadSkill;
use Skillet\SkillException;

final class BundledFilesTest extends TestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        $this->folder->write(['skills/a/SKILL.md' => self::FINE]);
    }

    public function testNothingOutsideTheSkillOrPrivateIsServed(): void
    {
        $this->folder->write([
            'skills/a-private/n.txt' => 'SECRET',
            'skills/a/.env' => 'SECRET',
            'skills/a/.git/config' => 'SECRET',
            'skills/a/lib/node_modules/n.txt' => 'SECRET',
            'skills/a/__pycache__/n.txt' => 'SECRET',
            'skills/a/out.txt' => ['link' => '../a-private/n.txt'],
            'skills/a/out' => ['link' => '../a-private'],
            'skills/a/env.md' => ['link' => '.env'],
            'skills/a/git' => ['link' => '.git'],
            'skills/a/pipe' => ['fifo' => true],
            'skills/a/n.md' => 'Note.',
        ]);
        $paths = [
            ...[
                '.env',
                '.git/config',
                'lib/node_modules/n.txt',
                '__pycache__/n.txt',
                'out.txt',
                'out/n.txt',
                'env.md',
                'git/config',
            ],
            ...[
                'pipe',
                'lib',
                '../a-private/n.txt',
                'out/../a-private/n.txt',
                "{$this->folder}/skills/a-private/n.txt",
                '.env#part=1',
            ],
        ];

        foreach ($paths as $path) {
            self::assertSame("File [{$path}] is not bundled with skill [a].", $this->ask('a', $path));
        }
        self::assertSame(['n.md'], $this->catalog()->get('a')->files());
        self::assertSame('Note.', $this->ask('a', './lib/../n.md'));
    }

    public function testAKubernetesMountWorks(): void
    {
        $this->folder->write([
            'skills/k/..2027_01/SKILL.md' => self::FINE,
            'skills/k/..2027_01/refs/n.md' => 'Note.',
            'skills/k/..data' => ['link' => '..2027_01'],
            'skills/k/SKILL.md' => ['link' => '..data/SKILL.md'],
            'skills/k/refs' => ['link' => '..data/refs'],
        ]);

        self::assertSame(['refs/n.md'], $this->catalog(followLinks: false)->get('k')->files());
        self::assertSame('Note.', $this->ask('k', 'refs/n.md'));
    }

    public function testALongListIsCutAndTheRestStaysReadable(): void
    {
        $this->folder->write(array_fill_keys(
            array_map(static fn($n) => "skills/a/{$n}.md", range(1000, 1502)),
            'Note.',
        ));

        self::assertStringContainsString("\n1499.md\n(3 more not listed)\n</skill_resources>", $this->ask('a'));
        self::assertCount(503, $this->catalog()->get('a')->files());
        self::assertSame('Note.', $this->ask('a', '1502.md'));
    }

    public function testReadThrowsWithTheCause(): void
    {
        $this->folder->write(['skills/a/big.md' => str_repeat('x', 300_000), 'skills/a/logo.png' => "\x89PNG"]);
        $skill = $this->catalog()->get('a');

        foreach ([
            'big.md' => 'too large',
            'logo.png' => 'binary',
            'none.md' => 'not bundled',
            "a\0b" => 'not bundled',
        ] as $path => $cause) {
            self::assertFails(SkillException::class, $cause, static fn() => $skill->read($path));
        }
    }

    #[TestWith(['UTF-8', '', 262_144])]
    #[TestWith(['UTF-8', "\xEF\xBB\xBF", 1001])]
    #[TestWith(['UTF-16LE', "\xFF\xFE", 1002])]
    #[TestWith(['UTF-16BE', "\xFE\xFF", 999])]
    public function testALargeFileIsReadWholeInParts(string $encoding, string $mark, int $maxBytes): void
    {
        $text = str_repeat("aé語😀\n", $maxBytes >> 1);
        $this->folder->write(['skills/a/big.md' => $file = $mark . mb_convert_encoding($text, $encoding)]);
        $tool = new LoadSkill($this->catalog(), maxBytes: $maxBytes);
        $reply = $tool->handle(['name' => 'a', 'path' => 'big.md']);
        self::assertStringStartsWith(
            'File [big.md] is too large to read inline. It has ' . strlen($file) . ' bytes.',
            $reply,
        );

        $read = '';
        while (preg_match('/the path (big\.md#part=\d+)\]?$/', $reply, $next)) {
            $reply = $tool->handle(['name' => 'a', 'path' => $next[1]]);
            $part = substr($reply, 0, strrpos($reply, "\n\n[Part "));
            self::assertLessThanOrEqual($maxBytes, strlen(mb_convert_encoding($part, $encoding)));
            $read .= $part;
        }

        self::assertStringEndsWith('End of file.]', $reply);
        self::assertSame(md5($text), md5($read));
        self::assertStringStartsWith('File [big.md] has no such part.', $tool->handle([
            'name' => 'a',
            'path' => 'big.md#part=0',
        ]));
    }
}
