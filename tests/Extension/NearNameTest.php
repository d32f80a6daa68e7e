<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** How a model comes to a skill: by a name that is nearly right, or by when_to_use. */
final class NearNameTest extends TestCase
{
    public function testNames(): void
    {
        $names = ['tea-guide', 'Cup Sizes', "th\u{E9}", 'shop:refunds', 'a-b', 'a_b'];
        $tool = new LoadSkill(new SkillCatalog(array_map(
            static fn($name) => new Skill($name, 'Fine.', 'Body.'),
            $names,
        )));
        $served = [
            'tea-guide' => [
                'shop:tea-guide',
                '/tea-guide',
                '/shop:Tea_Guide',
                'Tea Guide',
                ' tea-guide ',
                'skills/tea-guide/',
                'tea-guide/SKILL.md',
                '.claude/skills/tea-guide/SKILL.md',
                "[tea-guide]\u{200B}",
            ],
            'Cup Sizes' => ['cup-sizes', '$cup_sizes'],
            "th\u{E9}" => ["THE\u{301}"],
            'shop:refunds' => ['refunds', '/shop:refunds'],
        ];
        $refused = [
            'tea-giude' => ' Did you mean [tea-guide]?',
            'shop:teaguide' => ' Did you mean [tea-guide]?',
            'tea-guide-skill' => ' Did you mean [tea-guide]?',
            'bank:refunds' => ' Did you mean [shop:refunds]?',
            'A B' => ' Several fit: [a-b], [a_b]. Ask for one of them.',
            'coffee' => '',
        ];

        foreach ($served as $name => $spellings) {
            foreach ($spellings as $sent) {
                $reply = $tool->call(['name' => $sent]);
                $text =
                    "The call was taken to mean skill [{$name}], which follows.\n" . $tool->handle(['name' => $name]);
                self::assertSame([$name, $text], [$reply->skill, $reply->text], $sent);
            }
        }
        foreach ($refused as $sent => $ending) {
            self::assertSame("Skill [{$sent}] does not exist.{$ending}", $tool->handle(['name' => $sent]));
        }
        self::assertSame(['a_b', ''], [$tool->call(['name' => 'a_b'])->skill, $tool->call(['name' => 'a_b'])->notice]);
    }

    public function testAnUnknownArgumentIsNamed(): void
    {
        $tool = new LoadSkill(new SkillCatalog([new Skill('a', 'Fine.', 'Body.')]));
        $reply = $tool->call(['name' => 'a', 'file_path' => 'n.md', 'unused' => null, "x\n" => [1]]);

        self::assertSame(
            "Unknown, and ignored: [file_path], [x␊]. This tool's arguments are [name], [path].\n",
            $reply->notice,
        );
        self::assertSame($reply->notice . $tool->handle(['name' => 'a']), $reply->text);
        self::assertStringContainsString('[skill]', $tool->handle(['skill' => 'a']));
    }

    public function testWhenToUseIsSearchedWithTheDescription(): void
    {
        $skill = new Skill('a', 'Fine.', 'Body.', frontmatter: ['when_to_use' => 'A kettle leaks.']);

        self::assertCount(1, (new SkillCatalog([$skill]))->search('kettle'));
    }

    public function testWhenToUseFollowsTheDescription(): void
    {
        foreach ([
            'when_to_use: A kettle  leaks.',
            'when-to-use: [A kettle leaks.]',
            "when_to_use: >\n  A kettle\n  leaks.",
        ] as $field) {
            $catalog = new SkillCatalog([Skill::parse(Folder::md("description: Fine.\n{$field}"), 'a')]);

            self::assertStringEndsWith("\n- a: Fine. A kettle leaks.", (new LoadSkill($catalog))->description());
            self::assertStringContainsString('Fine. A kettle leaks.', $catalog->toXml());
            self::assertSame('Fine.', $catalog->get('a')->description);
        }
    }
}
