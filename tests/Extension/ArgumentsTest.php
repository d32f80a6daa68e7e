<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Skill;
use Skillet\Tests\Support\Folder;

final class ArgumentsTest extends TestCase
{
    public static function cases(): array
    {
        $hint = 'argument-hint: from to';

        return [
            'whole' => ['', 'Do $ARGUMENTS.', 'a  "b c"', 'Do a  "b c".'],
            'indexes' => ['', '$ARGUMENTS[1] from $ARGUMENTS[0]', 'Oslo "New York"', 'New York from Oslo'],
            'quotes and escapes' => [
                '',
                '$ARGUMENTS[0]|$ARGUMENTS[1]|$ARGUMENTS[2]',
                "'a \"b' c\\ d \"\"",
                'a "b|c d|',
            ],
            'no comment, variable or operator' => [$hint, '$0 $1 $2', '#42 $HOME a|b', '#42 $HOME a|b'],
            'a lone quote' => [$hint, '$1 $0', "don't stop", "stop don't"],
            'a list of names' => [
                'arguments: [city, city-code]',
                '$city-code, $city-hall, $city的',
                'Oslo OSL',
                'OSL, Oslo-hall, Oslo的',
            ],
            'names in a text' => ['arguments: from to', '$to $from $0', 'a b', 'b a a'],
            'described names' => ["arguments:\n  - name: city\n    required: true", '$city', 'Oslo', 'Oslo'],
            'prices' => [
                $hint,
                '$1,000 or $1.50 or $1k from $0 to $1.',
                'Oslo Rome',
                '$1,000 or $1.50 or $1k from Oslo to Rome.',
            ],
            'numbers that are not declared' => ['', 'echo $0', 'a', "echo \$0\n\nARGUMENTS: a"],
            'missing' => [
                'arguments: [a, b]',
                '$a $b $1 $ARGUMENTS[1] $99999999999999999999',
                'x',
                'x $b $1 $ARGUMENTS[1] $99999999999999999999',
            ],
            'longer words' => [
                'arguments: [a]',
                '$ARGUMENTS_FILE $ARGUMENTSX $ab $a',
                'x',
                '$ARGUMENTS_FILE $ARGUMENTSX $ab x',
            ],
            'escaped' => ['arguments: [a]', '\$ARGUMENTS \$a \$0 \$1.50 $a', 'x', '$ARGUMENTS $a $0 $1.50 x'],
            "a shell's own escape" => ['', 'echo "\$HOME" $ARGUMENTS', 'x', 'echo "\$HOME" x'],
            'never twice' => ['arguments: [a, b]', '$a $b $ARGUMENTS', '$b $0', '$b $0 $b $0'],
            'none given' => [$hint, 'Do $ARGUMENTS$0.', '', 'Do $0.'],
        ];
    }

    #[DataProvider('cases')]
    public function testFilling(string $fields, string $body, string $arguments, string $filled): void
    {
        $parsed = Skill::parse(Folder::md("description: Fine.\n{$fields}", $body), 'a');

        foreach ([$parsed, new Skill('a', 'Fine.', $body, frontmatter: $parsed->frontmatter())] as $skill) {
            self::assertSame("<skill_content name=\"a\">\n{$filled}\n</skill_content>", $skill->renderWith($arguments));
            self::assertStringContainsString("\n{$body}\n", $skill->render());
        }
    }

    public function testValuesStandInForTheWords(): void
    {
        $skill = new Skill('a', 'Fine.', '$to $0 $ARGUMENTS', frontmatter: ['arguments' => ['from', 'to']]);

        self::assertStringContainsString("\nb c a {}\n", $skill->renderWith('{}', ['to' => 'b c', 'from' => 'a']));
        self::assertStringContainsString("\nb a {}\n", $skill->renderWith('{}', ['a', 'b']));
        self::assertStringNotContainsString('ARGUMENTS', (new Skill('a', 'Fine.', 'Go.'))->renderWith('{}', []));
    }
}
