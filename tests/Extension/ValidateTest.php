<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Skill;
use Skillet\Tests\Support\Folder;

final class ValidateTest extends TestCase
{
    private const string VALID = "name: a\ndescription: Fine.";

    public static function cases(): array
    {
        $with = static fn($fields) => Folder::md(self::VALID . "\n{$fields}");

        return [
            'valid' => [$with("compatibility: PHP 8\nmetadata:\n  v: \"1\""), []],
            'no name' => [self::FINE, ['name-missing:1']],
            'name form' => [Folder::md("name: A--b\ndescription: Fine."), ['name-invalid:2', 'name-mismatch:2']],
            'name length' => [
                Folder::md('name: ' . str_repeat('a', 65) . "\ndescription: Fine."),
                ['name-too-long:2', 'name-mismatch:2'],
            ],
            'characters, not bytes' => [Folder::md("name: a\ndescription: " . str_repeat('語', 1024)), []],
            'long description' => [
                Folder::md("name: a\ndescription: " . str_repeat('a', 1025)),
                ['description-too-long:3'],
            ],
            'compatibility' => [$with('compatibility: [php]'), ['compatibility-invalid:4']],
            'compatibility as a number' => [$with('compatibility: 3.11'), []],
            'misspelt keys' => [
                $with("user-invokable: no\nallowed-tool: Read\nlicence: MIT"),
                ['key-misspelt:4', 'key-misspelt:5', 'key-misspelt:6'],
            ],
            "other tools' keys" => [
                $with("game: go\ndisallowed-tools: Bash\nmodel: x\nauthor: y\ndescription_zh: z"),
                [],
            ],
            'byte order mark' => ["\u{FEFF}" . Folder::md(self::VALID), ['byte-order-mark:1']],
            'UTF-16' => [mb_convert_encoding("\u{FEFF}" . Folder::md(self::VALID), 'UTF-16BE'), ['byte-order-mark:1']],
            'manual elsewhere' => [$with('trigger: manual'), ['manual-elsewhere:4']],
            'manual here too' => [$with("trigger: manual\ndisable-model-invocation: true"), []],
            'links that the tool serves' => [
                Folder::md(self::VALID, '[a](My%20Note) [b]({baseDir}/refs) [c](/docs/x) [d]({file})'),
                [],
            ],
            'a broken link behind a placeholder' => [
                Folder::md(self::VALID, '[a](${CLAUDE_SKILL_DIR}/gone.md)'),
                ['file-missing:5'],
            ],
            'metadata' => [$with("metadata:\n  tags: [a]"), ['metadata-invalid:4']],
            'recovered YAML' => [$with("x: 1\nhint: [a] [b]"), ['yaml-recovered:5']],
            'repeated key' => [$with('name: a'), ['key-repeated:4']],
            'key with no effect' => [$with('allowed_tools: Read'), ['key-spelling:4']],
            'unclear flag' => [$with('user-invocable: maybe'), ['flag-unclear:4']],
            'text above' => ["# Title\n" . Folder::md(self::VALID), ['frontmatter-not-first:2']],
            'body of 500 lines' => [Folder::md(self::VALID, str_repeat("x\n", 500)), []],
            'body of 501 lines' => [Folder::md(self::VALID, str_repeat("x\n", 501)), ['body-too-long:']],
            'links' => [
                Folder::md(
                    self::VALID,
                    "[a](refs/my%20note.md#top) [b](https://example.com) [c](#top) [d](refs/)\n`[e](code.md)`\n[f](gone.md)",
                ),
                ['file-missing:7'],
            ],
        ];
    }

    #[DataProvider('cases')]
    public function testRules(string $file, array $expected): void
    {
        $this->folder->write(['a/SKILL.md' => $file, 'a/refs/my note.md' => 'Note.']);
        $found = Skill::fromDirectory("{$this->folder}/a")->validate();

        self::assertSame($expected, array_map(static fn($one) => "{$one->code}:{$one->line}", $found));
    }

    public function testFilesThatCannotBeServed(): void
    {
        $this->folder->write([
            'skills/a/SKILL.md' => Folder::md(self::VALID),
            'skills/a/big.md' => str_repeat('x', 262_145),
            'skills/a/logo.png' => "\x89PNG",
            'skills/a/out.md' => ['link' => '..'],
        ]);

        self::assertSame(
            ['file-too-large skills/a/big.md', 'file-binary skills/a/logo.png', 'file-unlisted skills/a/out.md'],
            $this->places($this->catalog()->validate()),
        );
    }

    public function testWhatOtherToolsWillMakeOfAFolder(): void
    {
        $this->folder->write([
            'skills/a/Skill.md' => Folder::md(self::VALID),
            'skills/a/agents/openai.yaml' => "# Codex\r\npolicy: {allow_implicit_invocation: false}\r\n",
            'skills/a/scripts/run.py' => 'print(1)',
            'skills/a/scripts/more.js' => '',
            'skills/b/SKILL.md' => Folder::md("name: b\ndescription: Fine."),
            'skills/b/agents/openai.yaml' => "policy:\n  allow_implicit_invocation: true\n",
            'skills/b/templates/page.js' => '',
        ]);
        $found = $this->catalog()->validate();

        self::assertSame(
            [
                'skill-file-spelling skills/a/Skill.md',
                'manual-elsewhere skills/a/agents/openai.yaml',
                'scripts-bundled skills/a/Skill.md',
            ],
            $this->places($found),
        );
        self::assertSame(['warning', 'warning', 'notice'], array_column($found, 'severity'));
    }

    public function testACatalogReportsRecoveriesInAnyField(): void
    {
        $this->folder->write(['skills/a/SKILL.md' => Folder::md("description: Fine.\nhint: [a] [b]")]);

        self::assertSame(['yaml-recovered skills/a/SKILL.md:3'], $this->places($this->catalog()->diagnostics()));
    }
}
