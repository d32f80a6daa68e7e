<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Rendered;

/** Paths as public skills spell them, and so as models send them. */
final class NearPathTest extends TestCase
{
    use EveryKindOfSource;

    public const array SKILLS = [
        'tea-guide' => [
            'README.md' => 'Read me.',
            'kettle.json.example' => '{}',
            'next.js.md' => 'Next.',
            'C#.md' => 'Sharp.',
            'pot.schema.json' => '{}',
            'ΟΔΟΣ.md' => 'A road.',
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
            '{installed_path}/refs/brew.md',
            '{{root}}/refs/brew.md',
            'CLAUDE_SKILL_DIR/refs/brew.md',
            '"$SKILL_PATH"/refs/brew.md',
            '/path/to/skill/refs/brew.md',
            '<path/to/skill>/refs/brew.md',
            'refs/brew.md "How to brew"',
        ],
        'tea-guide refs/my blend.md' => ['refs/my%20blend.md#top', '<refs/my blend.md>', 'refs/my\ blend.md'],
        "tea-guide refs/the\u{301}.md" => ["refs/th\u{E9}.md", 'TH%C3%89.md'],
        'tea-guide next.js.md' => ['next.js'],
        'tea-guide pot.schema.json' => ['pot.schema'],
        'tea-guide ΟΔΟΣ.md' => ['οδος.md'],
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
            '../../coffee/tea-guide/refs/brew.md' => ' Did you mean [refs/brew.md]?',
            '{project-root}/refs/brew.md' => ' Did you mean [refs/brew.md]?',
            '$HOME/brew.md' => ' Did you mean [refs/brew.md]?',
            'fs/brew.md' => ' Did you mean [refs/brew.md]?',
            'https://example.com/tea-guide/refs/brew.md' => '',
            'cups/care.md' => '',
            'kettle.json' => ' Did you mean [kettle.json.example]?',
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

    public function testAPatternIsAnsweredWithItsFolder(): void
    {
        $tool = new LoadSkill(new SkillCatalog([new Skill('a', 'Fine.', '', self::SKILLS['tea-guide'])]));

        self::assertStringEndsWith("files:\npots/notes.md\npots/readme.md", $tool->handle([
            'name' => 'a',
            'path' => 'pots/*.md',
        ]));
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
}
