<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

/** SKILL.md files named `odd` that Skillet loads, each with the JSON that a strict host must get beyond the usual two fields. */
final class OddSkills
{
    private const string HEAD = "name: odd\ndescription: Does it.";

    /** Those that are served byte for byte. */
    public static function clean(): array
    {
        return [
            'the least' => [Folder::md(self::HEAD), '{}'],
            'no body' => ["---\n" . self::HEAD . "\n---", '{}'],
            'CRLF' => [str_replace("\n", "\r\n", Folder::md(self::HEAD)), '{}'],
            'comments' => self::with("# Why.\nlicense: MIT # Ours.", '{"license": "MIT"}'),
            'quotes' => self::with("a: 'it''s'\nb: \"no\\n\\u00e9\"", '{"a": "it\'s", "b": "no\né"}'),
            'blocks' => self::with("a: |\n  x\n  y\nb: >-\n  x\n  y", '{"a": "x\ny\n", "b": "x y"}'),
            'wrapped text' => self::with("a: x\n  y", '{"a": "x y"}'),
            'types' => self::with(
                "a: 7\nb: 1.5\nc: True\nd: ~\ne:",
                '{"a": 7, "b": 1.5, "c": true, "d": null, "e": null}',
            ),
            'empty collections' => self::with("metadata: {}\na: []", '{"metadata": {}, "a": []}'),
            'nesting' => self::with("a:\n- b: [x, {c: 1}]\n- y z", '{"a": [{"b": ["x", {"c": 1}]}, "y z"]}'),
            'a version' => self::with("metadata:\n  version: 1.0.0", '{"metadata": {"version": "1.0.0"}}'),
        ];
    }

    public static function mended(): array
    {
        $described = static fn($yaml, $text) => [
            Folder::md("name: odd\ndescription: {$yaml}"),
            json_encode(['description' => $text]),
        ];

        return [
            'a byte order mark' => ["\u{FEFF}" . Folder::md(self::HEAD), '{}'],
            'UTF-16' => ["\xFF\xFE" . mb_convert_encoding(Folder::md(self::HEAD), 'UTF-16LE'), '{}'],
            'CR' => [str_replace("\n", "\r", Folder::md(self::HEAD)), '{}'],
            'a comment on top' => ["<!-- Ours. -->\n" . Folder::md(self::HEAD), '{}'],
            'a loose fence' => ["--- \n" . self::HEAD . "\n----\nBody.", '{}'],
            'no name' => [Folder::md('description: Does it.'), '{}'],
            'capitals' => [Folder::md("Name: odd\nDescription: Does it."), '{}'],
            'a colon' => $described('Use when: asked', 'Use when: asked'),
            'a hash' => $described('Files the #42 form', 'Files the #42 form'),
            'a number' => $described('42', '42'),
            'dashes' => $described('a --- b', 'a --- b'),
            'too long' => $described(str_repeat('é', 1025), str_repeat('é', 1023) . '…'),
            'a control' => $described('"a\eb"', 'a␛b'),
            'a date' => self::with(
                "a: 2026-01-02\nb: 2026-01-02T10:00:00Z",
                '{"a": "2026-01-02", "b": "2026-01-02T10:00:00Z"}',
            ),
            'a trailing zero' => self::with('a: 1.10', '{"a": "1.10"}'),
            'leading zeros' => self::with('a: 007', '{"a": "007"}'),
            'other numbers' => self::with(
                'a: [0x1F, 1e3, 1_000, +1, .inf]',
                '{"a": ["0x1F", "1e3", "1_000", "+1", ".inf"]}',
            ),
            'a time' => self::with('a: 1:30', '{"a": "1:30"}'),
            'a large integer' => self::with('a: 9007199254740993', '{"a": "9007199254740993"}'),
            'yes and no' => self::with("a: yes\non: off", '{"a": "yes", "on": "off"}'),
            'flags' => self::with(
                "disable-model-invocation: no\nuser-invocable: 'yes'",
                '{"disable-model-invocation": false, "user-invocable": true}',
            ),
            'numbers as keys' => self::with('a: {0: x, 1: z}', '{"a": {"0": "x", "1": "z"}}'),
            'a repeated key' => self::with("a: 1\na: {b: 1, b: 2}", '{"a": {"b": 2}}'),
            'an alias' => self::with("a: &x [1]\nb: *x", '{"a": [1], "b": [1]}'),
            'a tag' => self::with('a: !!str 1', '{"a": "1"}'),
            'quotes over lines' => self::with("a: \"x\n  z\"", '{"a": "x z"}'),
            'a list over lines' => self::with("a: [x,\n  z]", '{"a": ["x", "z"]}'),
            'a pair in a list' => self::with('a: [b: c]', '{"a": [{"b": "c"}]}'),
            'an indentation indicator' => self::with("a: |2\n   x", '{"a": " x\n"}'),
            'a character that YAML forbids' => self::with("a: x\u{FFFE}z", '{"a": "x\ufffez"}'),
            'a space after a quoted key' => self::with("'a' : b", '{"a": "b"}'),
            'spaces after a comment' => self::with("a:\n# b\n  \nc: d", '{"a": null, "c": "d"}'),
            'a backslash' => self::with('a: [no, \ud83d]', '{"a": ["no", "\\\\ud83d"]}'),
            '__proto__' => self::with('__proto__: x', '{}'),
            'metadata that is not all strings' => self::with(
                "metadata:\n  version: 2\n  needs: {bins: [git]}",
                '{"metadata": {"version": "2", "needs": "{\"bins\": [\"git\"]}"}}',
            ),
            'blank fields' => self::with("metadata:\ncompatibility: ''", '{}'),
            'a list for compatibility' => self::with('compatibility: [php]', '{"compatibility": "[\"php\"]"}'),
        ];
    }

    /** All of them as folders, each under a name of its own. */
    public static function tree(): array
    {
        $tree = [];
        foreach (array_values([...self::clean(), ...self::mended()]) as $index => [$markdown]) {
            $name = sprintf('o%02d', $index);
            $wide = static fn($text) => mb_convert_encoding($text, 'UTF-16LE');
            $tree["{$name}/SKILL.md"] = str_replace(['odd', $wide('odd')], [$name, $wide($name)], $markdown);
        }

        return $tree;
    }

    private static function with(string $yaml, string $json): array
    {
        return [Folder::md(self::HEAD . "\n{$yaml}"), $json];
    }
}
