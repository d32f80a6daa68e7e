<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Rendered;

/** Names and paths as public skills spell them, and so as models send them. */
final class NearMissTest extends TestCase
{
    use EveryKindOfSource;

    private const array SKILLS = [
        'tea-guide' => [
            'README.md' => 'Read me.',
            'C#.md' => 'Sharp.',
            'refs/brew.md' => 'Three minutes.',
            'refs/notes.md' => 'Own notes.',
            'refs/my blend.md' => 'Smoky.',
            'refs/deep/leaf.md' => 'Whole leaf.',
            "refs/the\u{301}.md" => 'From a Mac.',
            'pots/notes.md' => 'Pot notes.',
            'pots/readme.md' => 'Of pots.',
            'cups/own.md' => 'A folder that is named as a skill is.',
        ],
        'cups' => ['sizes.md' => 'Small and large.', 'refs/care.md' => 'Rinse.'],
    ];

    private const array SERVED = [
        'tea-guide refs/brew.md' => [
            '~/.claude/skills/tea-guide/refs/brew.md',
            '/mnt/skills/public/tea-guide/refs/brew.md',
            'C:\Users\ann\.agents\skills\tea-guide\refs\brew.md',
            '${CLAUDE_PLUGIN_ROOT}/skills/tea-guide/refs/brew.md',
            '${CLAUDE_SKILL_DIR}/refs/brew.md',
            '${CLAUDE_PLUGIN_ROOT}/refs/brew.md',
            'drinks/tea-guide/refs/brew.md',
            '$SKILL_DIR/refs/brew.md',
            '<skill-dir>/refs/brew.md',
            '{baseDir}/refs/brew.md',
            'skill://tea-guide/refs/brew.md',
            'tea-guide/refs/brew.md',
            '../tea-guide/refs/brew.md',
            '@refs/brew.md',
            '@./refs/brew.md',
            '/refs/brew.md',
            'brew.md',
            './brew.md',
            '../brew.md',
            '../refs/brew.md',
            '../../refs/brew.md',
            'refs/brew.md#green-tea',
            'refs/brew.md?raw=1',
            'refs/brew.md:12',
            'REFS/Brew.MD',
            'refs\brew.md',
            'refs/brew',
            ' `refs/brew.md`',
            '{baseDir}\BREW#top',
        ],
        'tea-guide refs/my blend.md' => ['refs/my%20blend.md#top', '<refs/my blend.md>'],
        "tea-guide refs/the\u{301}.md" => ["refs/th\u{E9}.md", 'TH%C3%89.md'],
        'tea-guide C#.md' => ['c#.md', 'C#.md#top', 'C%23.md'],
        'tea-guide README.md' => ['README.md#top', '{baseDir}/readme.md'],
        'tea-guide cups/own.md' => ['cups/own.md#top'],
        'cups sizes.md' => [
            '../cups/sizes.md',
            '../../cups/sizes.md#small',
            '..\Cups\sizes',
            '../../kitchen/cups/sizes.md',
            '.claude/skills/cups/sizes.md',
            'cups/sizes.md',
        ],
        'cups refs/care.md' => ['../cups/care.md', '${CLAUDE_SKILL_DIR}/../cups/care.md'],
    ];

    public function testOneMatchIsServedAfterALineThatSaysWhich(): void
    {
        foreach ($this->everyKind(self::SKILLS) as $kind => $catalog) {
            $tool = new LoadSkill($catalog);
            foreach (self::SERVED as $meant => $spellings) {
                [$skill, $path] = explode(' ', $meant, 2);
                $notice = "The call was taken to mean file [{$path}] of skill [{$skill}], which follows.\n";
                foreach ($spellings as $sent) {
                    self::assertSame(
                        ['file', $skill, $path, $notice . self::SKILLS[$skill][$path], $notice, null],
                        array_values((array) $tool->call(['name' => 'tea-guide', 'path' => $sent])),
                        "{$kind}: {$sent}",
                    );
                    self::assertSame(
                        ['file', $skill, $path, $notice, $notice, null],
                        array_values((array) $tool->locate('tea-guide', $sent)),
                    );
                }
            }
        }
    }

    public function testWhatIsNotOneMatchIsRefusedWithTheChoices(): void
    {
        $endings = [
            'notes.md' => ' Several fit: [pots/notes.md], [refs/notes.md]. Ask for one of them.',
            '../notes' => ' Several fit: [pots/notes.md], [refs/notes.md]. Ask for one of them.',
            'refs/berw.md' => ' Did you mean [refs/brew.md]?',
            'refs/brew.txt' => ' Did you mean [refs/brew.md]?',
            'docs/brew.md' => ' Did you mean [refs/brew.md]?',
            'src/tea-guide/brew.md' => ' Did you mean [refs/brew.md]?',
            '../../../refs/brew.md' => ' Did you mean [refs/brew.md]?',
            '../saucers/refs/brew.md' => ' Did you mean [refs/brew.md]?',
            '$HOME/brew.md' => ' Did you mean [refs/brew.md]?',
            'fs/brew.md' => ' Did you mean [refs/brew.md]?',
            'https://example.com/tea-guide/refs/brew.md' => '',
            'cups/care.md' => '',
            'coffee.md' => '',
        ];
        foreach ($this->everyKind(self::SKILLS) as $catalog) {
            foreach ($endings as $sent => $ending) {
                $reply = (new LoadSkill($catalog))->call(['name' => 'tea-guide', 'path' => $sent]);

                self::assertSame("File [{$sent}] is not bundled with skill [tea-guide].{$ending}", $reply->text);
                self::assertSame(str_contains($ending, 'Several') ? 'ambiguous' : 'file-missing', $reply->code);
            }
        }
    }

    public function testAFolderIsAnsweredWithItsFiles(): void
    {
        foreach ($this->everyKind(self::SKILLS) as $catalog) {
            foreach (['pots', 'pots/', '{baseDir}/Pots/', '../pots'] as $sent) {
                self::assertSame("[pots/] is a folder of skill [tea-guide]. Ask for one of its files:\npots/notes.md\npots/readme.md", (new LoadSkill(
                    $catalog,
                ))->handle(['name' => 'tea-guide', 'path' => $sent]));
            }
        }
    }

    public function testAPathIntoAnotherSkillIsAnsweredAsTheCallToIt(): void
    {
        foreach ($this->everyKind(self::SKILLS) as $catalog) {
            $tool = new LoadSkill($catalog);
            foreach (['refs/brew.md', 'own.md', 'refs', 'SKILL.md', ''] as $path) {
                $direct = $tool->call(['name' => 'cups', 'path' => $path]);
                $passedOn = $tool->call(['name' => 'tea-guide', 'path' => "../cups/{$path}"]);

                self::assertSame([
                    $direct->kind,
                    'cups',
                    $direct->path,
                    substr($direct->text, strlen($direct->notice)),
                ], [
                    $passedOn->kind,
                    $passedOn->skill,
                    $passedOn->path,
                    substr($passedOn->text, strlen($passedOn->notice)),
                ]);
            }
            self::assertStringContainsString('All about cups.', $tool->handle([
                'name' => 'cups',
                'path' => '../SKILL.md',
            ]));
        }
    }

    public function testALinkKnowsASkillByItsFolder(): void
    {
        $this->folder->write([
            'skills/a/SKILL.md' => self::FINE,
            'skills/mugs/SKILL.md' => Folder::md("name: shop-mugs\ndescription: Fine."),
            'skills/mugs/n.md' => 'Note.',
        ]);

        self::assertStringEndsWith("of skill [shop-mugs], which follows.\nNote.", $this->ask('a', '../mugs/n.md'));
        self::assertStringEndsWith("\nNote.", $this->ask('shop-mugs', '.claude/skills/mugs/n.md'));
    }

    public function testAnExactCallHasNoNoticeAndAPartIsKept(): void
    {
        $tool = new LoadSkill(new SkillCatalog([new Skill('a', 'Fine.', '', [
            'refs/n.md' => 'abcdefghijkl',
        ])]), maxBytes: 10);
        $exact = $tool->call(['name' => 'a', 'path' => './refs/n.md#part=2']);
        $near = $tool->call(['name' => 'a', 'path' => 'N#part=2']);

        self::assertSame(['', 'refs/n.md#part=2'], [$exact->notice, $exact->path]);
        self::assertSame([$near->notice . $exact->text, $exact->path], [$near->text, $near->path]);
    }

    public function testLocatingReadsNothingAndFindsOnlyListedFiles(): void
    {
        $script = new Rendered('print(1)');
        $tool = new LoadSkill(new SkillCatalog([new Skill('a', 'Fine.', '', ['scripts/run.py' => $script])]));

        self::assertSame(
            ['file', 'a', 'scripts/run.py', '', '', null],
            array_values((array) $tool->locate('a', 'scripts/run.py')),
        );
        foreach (['', 'SKILL.md', 'scripts', 'scripts/run.py#part=1', 'none.py'] as $path) {
            self::assertSame('refusal', $tool->locate('a', $path)->kind, $path);
        }
        self::assertSame(['skill-missing', 0], [$tool->locate('b', 'run.py')->code, $script->times]);
    }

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

    public function testASkillThatWasHiddenSinceTheScanIsNotRevealed(): void
    {
        $tool = new LoadSkill($this->everyKind(self::SKILLS)->current());
        $this->folder->write([
            'skills/cups/SKILL.md' => Folder::md("description: Fine.\ndisable-model-invocation: true"),
        ]);

        self::assertSame('Skill [CUPS] does not exist.', $tool->handle(['name' => 'CUPS']));
        self::assertSame('tea-guide', $tool->call(['name' => 'tea-guide', 'path' => '../cups/sizes.md'])->skill);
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
