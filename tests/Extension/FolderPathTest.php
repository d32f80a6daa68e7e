<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\LoadSkill;
use Skillet\Tests\Support\Folder;

/** Paths that lead to a folder, or into another skill's. */
final class FolderPathTest extends TestCase
{
    use EveryKindOfSource;

    public function testAFolderIsAnsweredWithItsFiles(): void
    {
        foreach ($this->everyKind(NearPathTest::SKILLS) as $catalog) {
            foreach (['pots', 'pots/', '{baseDir}/Pots/', '../pots'] as $sent) {
                self::assertSame("[pots/] is a folder of skill [tea-guide]. Ask for one of its files:\npots/notes.md\npots/readme.md", (new LoadSkill(
                    $catalog,
                ))->handle(['name' => 'tea-guide', 'path' => $sent]));
            }
        }
    }

    public function testAPathIntoAnotherSkillIsAnsweredAsTheCallToIt(): void
    {
        foreach ($this->everyKind(NearPathTest::SKILLS) as $catalog) {
            $tool = new LoadSkill($catalog);
            foreach (['refs/brew.md', 'refs', 'SKILL.md', ''] as $path) {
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

    public function testAnOwnFolderOfAnotherSkillsNameIsOnlyPointedTo(): void
    {
        $tool = new LoadSkill($this->everyKind(NearPathTest::SKILLS)->current());

        self::assertSame('File [own.md] is not bundled with skill [cups]. Skill [tea-guide] has [cups/own.md].', $tool->handle([
            'name' => 'tea-guide',
            'path' => '../cups/own.md',
        ]));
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

    public function testASkillThatWasHiddenSinceTheScanIsNotRevealed(): void
    {
        $tool = new LoadSkill($this->everyKind(NearPathTest::SKILLS)->current());
        $this->folder->write([
            'skills/cups/SKILL.md' => Folder::md("description: Fine.\ndisable-model-invocation: true"),
        ]);

        self::assertSame('Skill [CUPS] does not exist.', $tool->handle(['name' => 'CUPS']));
        self::assertSame('tea-guide', $tool->call(['name' => 'tea-guide', 'path' => '../cups/sizes.md'])->skill);
    }
}
