<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Frontmatter;
use Skillet\SkillException;
use Skillet\Tests\Support\Folder;

final class FrontmatterTest extends TestCase
{
    public static function fields(): array
    {
        return [
            'YAML 1.2 types' => [
                "on: true\nn: 3\nf: 1.5\nanswer: no\nnone: ~\nempty:",
                ['on' => true, 'n' => 3, 'f' => 1.5, 'answer' => 'no', 'none' => null, 'empty' => null],
            ],
            'dates and numbers that would change' => [
                "m:\n  day: 2025-01-31\n  v: 1.10\n  id: 007\n  big: 99999999999999999999",
                ['m' => ['day' => '2025-01-31', 'v' => '1.10', 'id' => '007', 'big' => '99999999999999999999']],
            ],
            'name and description stay text' => [
                "name: 12\ndescription: null",
                ['name' => '12', 'description' => 'null'],
            ],
            'lists' => ["a: [x, 'y', 1]\nb:\n- x\n- k: v", ['a' => ['x', 'y', 1], 'b' => ['x', ['k' => 'v']]]],
            'blocks' => [
                "a: |\n  one\n\n  # two\nb: >-\n  one\n  two\n\n  three",
                ['a' => "one\n\n# two\n", 'b' => "one two\nthree"],
            ],
            'a description that is a list keeps its text' => ['description: [a, b]', ['description' => '[a, b]']],
            'the same in a block' => ["name:\n  - a\n  - b", ['name' => "- a\n  - b"]],
            'JSON' => [
                'm: {"a":{"b":["\u00e9\"",1,true,null],"v":2},"7":{}}' . "\n" . 'v: {"v": 1.10}',
                ['m' => ['a' => ['b' => ['é"', 1, true, null], 'v' => 2], 7 => []], 'v' => ['v' => '1.10']],
            ],
            'brackets as Prettier writes them' => [
                "m:\n  {\n    \"a\": [\"x,\"],\n  }\nl:\n  [\n    'a,b',\n    c d,\n  ]",
                ['m' => ['a' => ['x,']], 'l' => ['a,b', 'c d']],
            ],
            'wrapped text' => [
                "a: one\n  two\nb:\n  'it''s\n  so'\nc: 1 # note",
                ['a' => 'one two', 'b' => "it's so", 'c' => 1],
            ],
            'tags' => ["a: !!str 1\nb: !php/object O", ['a' => '1', 'b' => 'O']],
            'aliases across fields' => ["a: &x [1]\nb: *x", ['a' => [1], 'b' => [1]]],
            'known keys in any case' => ["NAME: a\nOther: b", ['name' => 'a', 'Other' => 'b']],
            'the last repeated key wins' => ["a: 1\nm:\n  k: 1\n  k: 2\na: 2", ['a' => 2, 'm' => ['k' => 2]]],
            'an invalid field is its text' => ["hint: [from] [to]\nn: 1", ['hint' => '[from] [to]', 'n' => 1]],
            'comments only' => ['# nothing', []],
        ];
    }

    #[DataProvider('fields')]
    public function testFields(string $yaml, array $expected): void
    {
        self::assertSame($expected, Frontmatter::parse(Folder::md($yaml)));
    }

    public function testTextsWithoutFrontmatter(): void
    {
        foreach ([
            '',
            'Prose.',
            "---\n\nA rule, then prose.",
            "# Guide\n\n---\n\nNote: read this.\n\n---\n\nMore.",
            "Two lines\nof prose.\n---\nname: a\n---\n",
        ] as $text) {
            self::assertSame([], Frontmatter::parse($text));
        }
    }

    public function testUnclosedFrontmatterThrows(): void
    {
        self::assertFails(
            SkillException::class,
            'On line 1: The frontmatter is never closed.',
            static fn() => Frontmatter::parse("---\nname: a\n"),
        );
    }
}
