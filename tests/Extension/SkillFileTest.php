<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Skill;
use Skillet\SkillException;
use Skillet\Tests\Support\Folder;

/** SKILL.md as people write and save it. */
final class SkillFileTest extends TestCase
{
    public static function descriptions(): array
    {
        return [
            'unquoted colon' => ['description: Refund rules. Scope: EU orders', 'Refund rules. Scope: EU orders'],
            'colon on a wrapped line' => [
                "description: Builds menus.\n\n  Topics: food, wine\nlicense: MIT",
                'Builds menus. Topics: food, wine',
            ],
            'colon at the end' => ['description: Use when:', 'Use when:'],
            'no space after the key' => ['description:Use when: asked', 'Use when: asked'],
            'full-width colon' => ['description：退款', '退款'],
            'leading backtick' => ['description: `artisan` tips.', '`artisan` tips.'],
            'leading star' => ['description: **Always** use this.', '**Always** use this.'],
            'leading bracket' => ['description: [beta] Refunds.', '[beta] Refunds.'],
            'all in brackets' => ['description: [TODO: write this]', '[TODO: write this]'],
            'leading quote' => ['description: "Refund" requests.', '"Refund" requests.'],
            'hash inside a sentence' => ['description: Files the #42 tax form', 'Files the #42 tax form'],
            'real comment' => ['description: Refunds. # ask finance', 'Refunds.'],
            'glued hash, then a comment' => ['description: Form #42 # ask finance', 'Form #42'],
            'two bracket groups' => ["description: Fine.\nargument-hint: [from] [to]", 'Fine.'],
            'bad list in another field' => ["metadata:\n  needs: [@org/pkg]\ndescription: Fine.", 'Fine.'],
            'open quote in another field' => ["title: \"Oops\ndescription: Fine.", 'Fine.'],
            'tab indent in another field' => ["description: Fine.\nmetadata:\n\towner: team", 'Fine.'],
            'literal block' => ["description: |-\n  First line.\n  Second line.", 'First line. Second line.'],
            'on the next line' => ["description:\n  First\n  line.", 'First line.'],
            'wrapped without indent' => ["description: First\nline.", 'First line.'],
            'quoted over two lines' => ["description: \"Say \\\"hi\\\"\n  twice.\"", 'Say "hi" twice.'],
            'alias' => ["title: &text Fine.\ndescription: *text", 'Fine.'],
            'JSON' => ['{"description": "Fine."}', 'Fine.'],
            'all indented' => ["  name: a\n  description: Fine.", 'Fine.'],
            'repeated key' => ["description: Old.\ndescription: New.", 'New.'],
            'capitalised key' => ['Description: Fine.', 'Fine.'],
            'boolean' => ['description: true', 'true'],
            'unusual spaces' => ["description: One\u{A0}two\u{3000} three", 'One two three'],
            'longer than the specification allows' => [
                'description: ' . str_repeat('語', 1100),
                str_repeat('語', 1100),
            ],
            'longer than the first read' => ['notes: ' . str_repeat('é', 5000) . "\ndescription: Fine.", 'Fine.'],
        ];
    }

    #[DataProvider('descriptions')]
    public function testDescription(string $frontmatter, string $description): void
    {
        $this->assertLoads(Folder::md($frontmatter), $description, 'Body.');
    }

    public static function files(): array
    {
        $clean = Folder::md('description: Café.', "One\n\n---\n\nTwo");

        return [
            'dashes in the body' => [$clean],
            'blanks after the fences' => [preg_replace('/^---$/m', "--- \t", $clean, 2)],
            'blank lines above' => ["\n \n{$clean}"],
            'comments above' => ["<!-- generated -->\n<!--\n---\n-->\n{$clean}"],
            'title above' => ["# Refunds\n\n{$clean}"],
            'byte order mark' => ["\u{FEFF}{$clean}"],
            'UTF-16LE' => ["\xFF\xFE" . mb_convert_encoding($clean, 'UTF-16LE')],
            'UTF-16BE' => ["\xFE\xFF" . mb_convert_encoding($clean, 'UTF-16BE')],
            'Windows line ends' => [str_replace("\n", "\r\n", $clean)],
            'old Mac line ends' => [str_replace("\n", "\r", $clean)],
            'closed with dots' => [str_replace("Café.\n---", "Café.\n...", $clean)],
        ];
    }

    #[DataProvider('files')]
    public function testAFileLoadsHoweverItWasSaved(string $file): void
    {
        $this->assertLoads($file, 'Café.', "One\n\n---\n\nTwo");
    }

    private function assertLoads(string $file, string $description, string $body): void
    {
        $this->folder->write(['skills/a/SKILL.md' => $file]);

        foreach ([
            $this->catalog()->get('a'),
            Skill::fromDirectory("{$this->folder}/skills/a/"),
            Skill::parse($file, 'a'),
        ] as $skill) {
            self::assertSame(['a', $description, $body], [$skill?->name, $skill?->description, $skill?->instructions]);
        }
        self::assertSame("<skill_content name=\"a\">\n{$body}\n</skill_content>", $this->ask('a'));
    }

    public function testNamesStayAsTypedAndSortAsBytes(): void
    {
        foreach (['007', '10', '9', 'null', '退款'] as $index => $name) {
            $this->folder->write(["skills/s{$index}/SKILL.md" => Folder::md("Name: {$name}\ndescription: Fine.")]);
        }

        self::assertSame(['007', '10', '9', 'null', '退款'], $this->catalog()->names());
        self::assertSame(['10'], $this->catalog()->only([10])->names());
        self::assertStringStartsWith('<skill_content name="10">', $this->ask(10));
    }

    public static function refusals(): array
    {
        return [
            'legacy encoding' => [Folder::md("description: Caf\xE9."), 'not-text', 2, 'UTF-8'],
            'UTF-16 without a mark' => [mb_convert_encoding(self::FINE, 'UTF-16LE'), 'not-text', 1, 'UTF-8'],
            'unclosed' => ["---\ndescription: Fine.\n\nBody.", 'frontmatter-unclosed', 1, 'never closed'],
            'no frontmatter' => ["# Title\n\nProse.", 'frontmatter-missing', 1, 'no frontmatter'],
            'empty' => ['', 'frontmatter-missing', 1, 'empty'],
            'misspelt description' => [
                Folder::md("name: bad\ndescripton: Fine."),
                'description-missing',
                1,
                '[name, descripton]',
            ],
            'blank description' => [Folder::md("name: bad\ndescription: ' '"), 'description-missing', 3, 'empty'],
            'named pipe' => [['fifo' => true], 'not-regular-file', null, 'regular file'],
            'broken link' => [['link' => 'nowhere.md'], 'link-broken', null, 'nowhere'],
            'link to itself' => [['link' => 'SKILL.md'], 'link-broken', null, 'nowhere'],
            'link to another kind of file' => [['link' => '../../.env'], 'link-refused', null, '.md'],
        ];
    }

    #[DataProvider('refusals')]
    public function testABadFileIsExplainedAndItsNeighbourLoads(
        string|array $file,
        string $code,
        ?int $line,
        string $cause,
    ): void {
        $this->folder->write([
            'skills/bad/SKILL.md' => $file,
            'skills/ok/SKILL.md' => self::FINE,
            '.env' => self::FINE,
        ]);
        $path = "{$this->folder}/skills/bad/SKILL.md";
        [$diagnostic] = $this->catalog()->diagnostics();

        self::assertSame(['ok'], $this->catalog()->names());
        self::assertSame([$code, 'error', $path, $line], [
            $diagnostic->code,
            $diagnostic->severity,
            $diagnostic->path,
            $diagnostic->line,
        ]);
        self::assertStringContainsString($cause, $diagnostic->cause);

        $thrown = self::assertFails(
            SkillException::class,
            $diagnostic->message,
            static fn() => Skill::fromDirectory(dirname($path)),
        );
        self::assertStringStartsWith($line === null ? "{$path}: " : "{$path}, line {$line}: ", $thrown->getMessage());
        self::assertEquals($diagnostic, $thrown->diagnostic);
        self::assertSame(__FILE__, $thrown->getFile());
    }

    public function testABodyThatIsNotTextIsRefusedWhenLoaded(): void
    {
        $this->folder->write(['skills/a/SKILL.md' => Folder::md('description: Fine.', "One\nCaf\xE9")]);

        self::assertSame(
            'Skill [a] cannot be read. On line 5: It holds bytes that are not UTF-8 text.',
            $this->ask('a'),
        );
        self::assertSame(['not-text skills/a/SKILL.md:5'], $this->places($this->catalog()->diagnostics()));
    }

    public function testProseDescribesASkillWhenAllowed(): void
    {
        $this->folder->write([
            'skills/a/SKILL.md' => "# Review\n\n![badge](b.svg)\n\n```\ncode\n```\n\nChecks a diff\nfor mistakes.\n\nMore.",
        ]);

        self::assertSame([], $this->catalog()->names());
        self::assertSame(
            'Checks a diff for mistakes.',
            $this->catalog(requireDescription: false)->get('a')->description,
        );
    }

    public function testInvocationFlags(): void
    {
        $flags = static fn($key, $values, $method) => array_map(static fn($value) => Skill::parse(
            Folder::md("description: Fine.\n{$key}: {$value}"),
            'a',
        )->{$method}(), $values);
        [$yes, $no, $unclear] = [
            ['true',  'yes', 'On',     '"true"',  '1'],
            ['false', 'no',  'OFF',    "'false'", '0'],
            ['maybe', '',    '[true]'],
        ];

        self::assertNotContains(true, $flags('Disable-Model-Invocation', [...$yes, ...$unclear], 'isModelInvocable'));
        self::assertNotContains(false, $flags('disable-model-invocation', $no, 'isModelInvocable'));
        self::assertNotContains(true, $flags('user-invocable', [...$no, ...$unclear], 'isUserInvocable'));
        self::assertNotContains(false, $flags('user-invocable', $yes, 'isUserInvocable'));
    }

    public function testAllowedToolsInEachForm(): void
    {
        foreach ([
            'Bash(git add:*) Read',
            'Bash(git add:*), Read',
            '["Bash(git add:*)", Read]',
            "\n  - Bash(git add:*)\n  - Read",
            'Bash (git add:*) Read',
        ] as $form) {
            self::assertSame(
                ['Bash(git add:*)', 'Read'],
                Skill::parse(Folder::md("description: Fine.\nallowed-tools: {$form}"), 'a')->allowedTools(),
            );
        }
    }
}
