<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;
use TypeError;
use ValueError;

final class DiscoveryTest extends TestCase
{
    public function testTheFileNameMatchesInAnyCase(): void
    {
        $this->folder->write(['skills/a/skill.md' => self::FINE, 'skills/b/Skill.MD' => self::FINE]);

        self::assertSame(['a', 'b'], $this->catalog()->names());
        self::assertSame([], $this->catalog()->get('a')->files());
    }

    public function testASourceIsNeverAPattern(): void
    {
        $this->folder->write(['app[2]/a/SKILL.md' => self::FINE]);

        self::assertSame(['a'], (new SkillCatalog(["{$this->folder}/app[2]/"]))->names());
        self::assertSame(
            ['folder-missing app*'],
            $this->places((new SkillCatalog(["{$this->folder}/app*"]))->diagnostics()),
        );
    }

    public function testARelativeSourceOutlastsAChangeOfDirectory(): void
    {
        $this->folder->write(['skills/a/SKILL.md' => self::FINE]);
        $before = getcwd();
        chdir($this->folder->path);
        $catalog = new SkillCatalog(['./skills']);
        chdir($before);

        self::assertSame(["{$this->folder}/skills/a", 'Body.'], [
            $catalog->get('a')->path,
            $catalog->get('a')->instructions,
        ]);
    }

    public function testDepthIsOptIn(): void
    {
        foreach (['a', 'a/inner', 'admin/ban', '.old/z', 'node_modules/y', 'admin/vendor/x'] as $path) {
            $this->folder->write(["skills/{$path}/SKILL.md" => self::FINE]);
        }

        self::assertSame(['a'], $this->catalog()->names());
        self::assertEqualsCanonicalizing(
            [
                'too-deep skills/admin/ban',
                'skill-in-skill skills/a/inner',
                'folder-skipped skills/.old/z',
                'folder-skipped skills/node_modules/y',
                'folder-skipped skills/admin/vendor/x',
            ],
            $this->places($this->catalog()->diagnostics()),
        );
        self::assertSame(['a', 'ban'], $this->catalog(depth: 3)->names());
        self::assertFails(ValueError::class, '$depth must be from 1 to 6, 7 given.', fn() => $this->catalog(depth: 7));
    }

    public function testNothingThatLooksLikeASkillVanishesSilently(): void
    {
        $this->folder->write([
            'skills/.draft/SKILL.md' => self::FINE,
            'skills/loose.md' => self::FINE,
            'skills/notepad/SKILL.md.txt' => self::FINE,
            'skills/gone' => ['link' => 'nowhere'],
            'skills/.claude/skills/x/SKILL.md' => self::FINE,
            'skills/packed.skill' => 'PK',
            'skills/windows' => '../store/windows',
            'skills/half/SKILL.md' => '../../store/half/SKILL.md',
            'skills/NOTICE' => 'MIT',
            'text-link' => 'skills',
            'one/SKILL.md' => self::FINE,
        ]);
        $catalog = new SkillCatalog([
            "{$this->folder}/skills",
            "{$this->folder}/one",
            'phar://x',
            '',
            "{$this->folder}/text-link",
        ]);

        self::assertEqualsCanonicalizing(
            [
                'folder-skipped skills/.draft',
                'skill-file-missing skills/loose.md',
                'skill-file-missing skills/notepad',
                'link-broken skills/gone',
                'folder-skipped skills/.claude/skills/x',
                'archive-skipped skills/packed.skill',
                'link-as-text skills/windows',
                'link-as-text skills/half/SKILL.md',
                'link-as-text text-link',
                'source-is-skill one/SKILL.md',
                'stream-wrapper phar://x',
                'folder-missing',
            ],
            $this->places($catalog->diagnostics()),
        );
    }

    public function testNoOverlookedSkillHidesBehindAnotherProblemOrALink(): void
    {
        $this->folder->write([
            'skills/SKILL.md' => self::FINE,
            'skills/references/notes.md' => 'Notes.',
            'skills/group/deep/SKILL.md' => self::FINE,
            'skills/group/plugin/.claude/skills/x/SKILL.md' => self::FINE,
            'skills/broken/SKILL.md' => '# Title',
            'skills/broken/inner/SKILL.md' => self::FINE,
            'skills/outer/SKILL.md' => self::FINE,
            'skills/outer/template/SKILL.md' => '# Your title here',
            'skills/outer/half/real.md' => self::FINE,
            'skills/outer/half/SKILL.md' => ['link' => 'real.md'],
            'store/packed.skill' => 'PK',
            'other/packed.skill' => ['link' => '../store/packed.skill'],
        ]);

        self::assertEqualsCanonicalizing(
            [
                'source-is-skill skills/SKILL.md',
                'too-deep skills/group/deep',
                'folder-skipped skills/group/plugin/.claude/skills/x',
                'frontmatter-missing skills/broken/SKILL.md:1',
                'skill-in-skill skills/broken/inner',
                'skill-in-skill skills/outer/half',
                'archive-skipped other/packed.skill',
            ],
            $this->places((new SkillCatalog(["{$this->folder}/skills", "{$this->folder}/other"]))->diagnostics()),
        );
    }

    public function testASkillThatLoadsByAnotherWayIsNotReported(): void
    {
        $this->folder->write([
            'skills/.agents/skills/a/SKILL.md' => self::FINE,
            'skills/a' => ['link' => '.agents/skills/a'],
            'skills/b/SKILL.md' => self::FINE,
            'skills/.claude/skills/b' => ['link' => '../../b'],
            'skills/bundles/all/b' => ['link' => '../../b'],
        ]);

        self::assertSame([['a', 'b'], []], [$this->catalog()->names(), $this->catalog()->diagnostics()]);
    }

    public function testTheFirstFolderWinsAName(): void
    {
        $this->folder->write([
            'skills/y/SKILL.md' => Folder::md("name: ship\ndescription: Y."),
            'skills/x/SKILL.md' => Folder::md("name: ship\ndescription: X."),
        ]);

        self::assertSame('X.', $this->catalog()->get('ship')->description);
        self::assertSame(['shadowed skills/y'], $this->places($this->catalog()->diagnostics()));
    }

    public function testAHiddenSkillIsInTheCatalogButNotForTheModel(): void
    {
        $this->folder->write([
            'skills/a/SKILL.md' => Folder::md("description: Fine.\ndisable-model-invocation: yes"),
            'skills/a/n.md' => 'Note.',
        ]);
        $tool = new LoadSkill($this->catalog());

        self::assertTrue($this->catalog()->has('a'));
        self::assertTrue($tool->isEmpty());
        self::assertStringNotContainsString('Fine.', $tool->description() . $this->catalog()->toXml());
        self::assertSame(['Skill [a] does not exist.', 'Skill [a] does not exist.'], [
            $this->ask('a'),
            $this->ask('a', 'n.md'),
        ]);
    }

    public function testAHiddenSkillsFilesCanBeOpenedToTheModel(): void
    {
        $this->folder->write([
            'skills/a/SKILL.md' => Folder::md("description: Fine.\ndisable-model-invocation: yes"),
            'skills/a/n.md' => 'Note.',
        ]);
        $tool = (new LoadSkill($this->catalog()))->withFilesOf(['a']);

        self::assertSame(['Note.', 'Skill [a] does not exist.'], [
            $tool->handle(['name' => 'a', 'path' => 'n.md']),
            $tool->handle(['name' => 'a']),
        ]);
        self::assertSame(['a'], $tool->schema()['properties']['name']['enum']);
        self::assertStringNotContainsString('Fine.', $tool->description());
    }

    public function testLoadingJudgesTheFileAnew(): void
    {
        $this->folder->write(['skills/a/SKILL.md' => self::FINE, 'skills/a/n.md' => 'Note.']);
        $tool = new LoadSkill($this->catalog());

        foreach ([
            "name: b\ndescription: Fine.",
            "description: Fine.\ndisable-model-invocation: true",
        ] as $frontmatter) {
            $this->folder->write(['skills/a/SKILL.md' => Folder::md($frontmatter)]);
            self::assertSame('Skill [a] does not exist.', $tool->handle(['name' => 'a']));
            self::assertSame('Skill [a] does not exist.', $tool->handle(['name' => 'a', 'path' => 'n.md']));
        }
        $this->folder->write(['skills/a/SKILL.md' => "---\nname: a"]);
        self::assertSame('Skill [a] cannot be read. On line 1: The frontmatter is never closed.', $tool->handle([
            'name' => 'a',
        ]));
        $this->folder->remove('skills/a');
        self::assertSame('Skill [a] does not exist.', $tool->handle(['name' => 'a']));
    }

    public function testRecordsAreTreatedAsFiles(): void
    {
        $catalog = new SkillCatalog([
            ['name' => 'bad', 'markdown' => "---\nname: x"],
            ['name' => 'null', 'markdown' => null],
            ['markdown' => self::FINE],
            [
                'name' => 'a',
                'markdown' => Folder::md("name: b\ndescription: Fine."),
                'files' => ['n.md' => 'Note.', '.env' => 'SECRET'],
            ],
        ]);

        self::assertSame([['a'], ['n.md'], 'Note.'], [
            $catalog->names(),
            $catalog->get('a')->files(),
            $catalog->get('a')->read('n.md'),
        ]);
        self::assertSame(
            [
                'Record [bad]: The frontmatter is never closed.',
                'Record [null]: Its markdown is missing or not a string.',
                'The record at position 2: It has no name.',
            ],
            array_column($catalog->diagnostics(), 'cause'),
        );
    }

    public function testACatalogIteratesAndNamesItsSources(): void
    {
        $this->folder->write(['skills/c/SKILL.md' => self::FINE]);
        $inline = new Skill('b', 'Fine.', 'Body.');
        $catalog = new SkillCatalog(["{$this->folder}/skills", $inline, ['name' => 'a', 'markdown' => self::FINE]]);

        self::assertSame(['a', 'b', 'c'], array_keys(iterator_to_array($catalog)));
        self::assertSame($inline, $catalog->get('b'));
        self::assertSame(['record', 'inline', "{$this->folder}/skills", null], array_map($catalog->sourceOf(...), [
            'a',
            'b',
            'c',
            'd',
        ]));
        self::assertFails(TypeError::class, 'Source 0 is of type int', static fn() => new SkillCatalog([1]));
    }
}
