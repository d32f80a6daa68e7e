<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** Text that a model would read and a reviewer would not see. */
final class InvisibleTextTest extends TestCase
{
    public function testInvisibleTextIsMadeVisibleAndWarnedOf(): void
    {
        $tags = static fn($text) => implode('', array_map(static fn($c) => mb_chr(
            0xE_0000 + ord($c),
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
}
