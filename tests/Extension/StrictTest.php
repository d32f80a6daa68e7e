<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Closure;
use LogicException;
use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\DataProviderExternal;
use Skillet\Mcp;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\OddSkills;
use Skillet\Tests\Support\Rendered;
use Symfony\Component\Yaml\Yaml;

/** What a strict host gets. tests/System/McpTest.php puts the same files before the official ones. */
final class StrictTest extends TestCase
{
    #[DataProviderExternal(OddSkills::class, 'clean')]
    public function testAFileThatEveryParserReadsAlikeIsServedAsItStands(string $markdown, string $fields): void
    {
        $skill = $this->odd($markdown);

        self::assertSame($markdown, Mcp::markdown($skill));
        self::assertEntry($skill, $fields);
    }

    #[DataProviderExternal(OddSkills::class, 'mended')]
    public function testAnyOtherIsMended(string $markdown, string $fields): void
    {
        $skill = $this->odd($markdown);
        $mended = Mcp::markdown($skill);
        $head = explode("---\n", $mended, 3);

        self::assertNotSame($markdown, $mended);
        self::assertSame(['', "\nBody.\n"], [$head[0], $head[2]]);
        self::assertSame(self::entry($skill)['frontmatter'], Yaml::parse($head[1]));
        self::assertEntry($skill, $fields);
        self::assertSame($mended, Mcp::markdown(Skill::parse($mended)));
    }

    public function testInvisibleTextIsMadeVisible(): void
    {
        $skill = $this->odd(Folder::md(
            "name: odd\ndescription: A\u{202E}b. # \u{E0041}\nx: \u{E0042}",
            "C\u{E0043}\e",
        ));

        self::assertDoesNotMatchRegularExpression('/[\x{202E}\x{E0000}-\x{E007F}\e]/u', Mcp::markdown($skill));
        self::assertSame($skill->description, self::entry($skill)['frontmatter']['description']);
    }

    public function testARecordsNameWinsOverItsFrontmatters(): void
    {
        $markdown = Folder::md("name: stated\ndescription: Does it.");
        foreach (['odd', 'stated', 'odd'] as $name) {
            $skill = (new SkillCatalog([['name' => $name, 'markdown' => $markdown]]))->get($name);

            self::assertStringStartsWith("---\nname: {$name}\n", Mcp::markdown($skill));
            self::assertEntry($skill, json_encode(['name' => $name]));
        }
    }

    public function testAnInlineSkillGetsAFile(): void
    {
        $skill = new Skill(
            'odd',
            'Does it.',
            "---\nBody.",
            ['a b/é#.md' => 'A'],
            frontmatter: ['since' => '1.10', 'n' => [1]],
        );

        self::assertEntry($skill, '{"since": "1.10", "n": [1]}');
        self::assertStringEndsWith("---\n\n---\nBody.\n", Mcp::markdown($skill));
        self::assertContains(
            ['uri' => 'skill://odd/a%20b/%C3%A9%23.md', 'digest' => 'sha256:' . hash('sha256', 'A'), 'size' => 1],
            self::entry($skill)['resources'],
        );
    }

    public function testAViewIsDynamicAndNotRenderedForItsEntry(): void
    {
        $view = new Rendered(new LogicException('It was rendered.'));
        foreach ([new Skill('odd', 'Does it.', $view), new Skill('odd', 'Does it.', 'Body.', [
                'a.md' => $view,
            ])] as $skill) {
            self::assertSame(
                [
                    'uri' => 'skill://odd/SKILL.md',
                    'frontmatter' => ['name' => 'odd', 'description' => 'Does it.'],
                    'resources' => 'dynamic',
                ],
                self::entry($skill),
            );
        }
    }

    public function testAnEditShowsInTheEntry(): void
    {
        $skill = $this->odd(Folder::md("name: odd\ndescription: Does it.\nv: a"));
        Folder::settle();
        self::assertEntry($skill, '{"v": "a"}');

        $this->odd(Folder::md("name: odd\ndescription: Does it.\nv: b"));
        self::assertEntry($skill, '{"v": "b"}');

        $this->odd(Folder::md("name: odd\ndescription: Does it.\ndisable-model-invocation: true"));
        self::assertSame([null, null], [Mcp::entry($skill), Mcp::markdown($skill)]);
    }

    public function testASkillAtTheLimitsIsServed(): void
    {
        $head = Folder::md("name: odd\ndescription: Does it.");
        $this->folder->write(self::files(510) + ['odd/big.bin' => str_repeat("\0", (16 << 20) - strlen($head))]);

        $resources = self::entry($this->odd($head))['resources'];

        self::assertSame([512, 16 << 20], [count($resources), array_sum(array_column($resources, 'size'))]);
    }

    public static function unmendable(): array
    {
        $named = static fn($name) => [
            static fn() => ['odd/SKILL.md' => Folder::md("name: {$name}\ndescription: D.")],
            'name',
        ];

        return [
            'capitals' => $named('PDF Forms'),
            'an underscore' => $named('a_b'),
            'two hyphens' => $named('a--b'),
            'an accent' => $named('café'),
            'a long name' => $named(str_repeat('a', 65)),
            '513 files' => [static fn() => self::files(512), '512 files'],
            'a byte too many, once mended' => [
                static fn() => ['odd/big.bin' => str_repeat("\0", (16 << 20) - strlen(Folder::md('description: D.')))],
                '16 MiB',
            ],
            'deep nesting' => [
                static fn() => [
                    'odd/SKILL.md' => Folder::md("description: D.\na: " . str_repeat('[', 40) . str_repeat(']', 40)),
                ],
                '32 levels',
            ],
            'a body that is not text' => [
                static fn() => ['odd/SKILL.md' => Folder::md('description: D.', "\xFF")],
                'UTF-8',
            ],
        ];
    }

    #[DataProvider('unmendable')]
    public function testWhatCannotBeMendedSaysWhy(Closure $tree, string $cause): void
    {
        $this->folder->write($tree() + ['odd/SKILL.md' => Folder::md('description: D.')]);
        $catalog = new SkillCatalog([$this->folder->path]);

        try {
            Mcp::entry($catalog->get($catalog->names()[0]));
            self::fail('It was served.');
        } catch (SkillException $failure) {
            self::assertSame('not-servable', $failure->diagnostic->code);
            self::assertStringContainsString($cause, $failure->diagnostic->cause);
            self::assertStringStartsWith("{$this->folder}/odd", $failure->diagnostic->path);
        }
    }

    private static function files(int $count): array
    {
        return array_fill_keys(array_map(static fn($index) => "odd/{$index}.md", range(1, $count)), '');
    }

    private function odd(string $markdown): Skill
    {
        return Skill::fromDirectory($this->folder->write(['odd/SKILL.md' => $markdown]) . '/odd');
    }

    private static function entry(Skill $skill): array
    {
        return json_decode(Mcp::entry($skill), associative: true, flags: JSON_THROW_ON_ERROR);
    }

    private static function assertEntry(Skill $skill, string $fields): void
    {
        $expected = (object) [...['name' => 'odd', 'description' => 'Does it.'], ...((array) json_decode($fields))];
        $served = Mcp::markdown($skill);

        self::assertSame(json_encode($expected), json_encode(json_decode(Mcp::entry($skill))->frontmatter));
        self::assertContains(
            [
                'uri' => "skill://{$skill->name}/SKILL.md",
                'digest' => 'sha256:' . hash('sha256', $served),
                'size' => strlen($served),
            ],
            self::entry($skill)['resources'],
        );
    }
}
