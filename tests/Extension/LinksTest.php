<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;
use Skillet\Tests\Support\Folder;
use TypeError;

/** Where the links in a source may lead. */
final class LinksTest extends TestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        $this->folder->write([
            'shared/x/SKILL.md' => self::FINE,
            'shared/x/n.md' => 'Note.',
            'storage/y/SKILL.md' => self::FINE,
            'skills/a' => ['link' => '../shared/x'],
            'skills/b/SKILL.md' => ['link' => '../../shared/x/SKILL.md'],
            'skills/c/SKILL.md' => self::FINE,
            'skills/d' => ['link' => 'c'],
            'skills/e' => ['link' => '../storage/y'],
        ]);
    }

    public function testByDefaultNoLinkLeavesItsSource(): void
    {
        $problems = $this->catalog()->diagnostics();

        self::assertSame(['c', 'd'], $this->catalog()->names());
        self::assertSame(
            ['link-refused skills/a', 'link-refused skills/b/SKILL.md', 'link-refused skills/e'],
            $this->places($problems),
        );
        self::assertStringContainsString('followLinks (follow_links', $problems[0]->remedy);
    }

    public function testFoldersCanBeAllowedAndForbidden(): void
    {
        $names = fn($links) => implode('', $this->catalog(followLinks: $links)->names());

        self::assertSame('abcde', $names(true));
        self::assertSame('abcd', $names(["{$this->folder}/shared/"]));
        self::assertSame('cd', $names(["{$this->folder}/share", "{$this->folder}/missing", '']));
        self::assertSame('abcd', $names(["{$this->folder}", "!{$this->folder}/storage"]));
        self::assertSame('abcde', $names(["{$this->folder}", "!{$this->folder}/storage", "{$this->folder}/storage/y"]));
        self::assertFails(TypeError::class, '$followLinks', static fn() => $names([1]));
    }

    public function testALinkToWhatHoldsAForbiddenFolderIsRefused(): void
    {
        $this->folder->write(['other/all' => ['link' => '..']]);
        $catalog = new SkillCatalog(["{$this->folder}/other"], depth: 4, followLinks: [
            "{$this->folder}",
            "!{$this->folder}/storage",
        ]);

        self::assertSame([[], ['link-refused other/all']], [$catalog->names(), $this->places($catalog->diagnostics())]);
    }

    public function testAnAllowedLinkLoadsAlsoFromAQueue(): void
    {
        $catalog = $this->catalog(followLinks: ["{$this->folder}/shared"]);

        self::assertStringContainsString('Body.', (new LoadSkill($catalog))->handle(['name' => 'b']));
        self::assertSame('Note.', unserialize(serialize($catalog->get('a')))->read('n.md'));
    }

    public function testACachedLinkIsJudgedAgainWhenItsTargetMovesOutOfBounds(): void
    {
        $names = fn() => implode('', $this->catalog(followLinks: ["{$this->folder}/shared"])->names());
        Folder::settle();
        self::assertSame('abcd', $names());

        rename("{$this->folder}/shared/x", "{$this->folder}/storage/x");
        symlink('../storage/x', "{$this->folder}/shared/x");
        self::assertSame('cd', $names());
    }

    public function testAFolderSwappedForALinkAfterTheScanStaysConfined(): void
    {
        $catalog = $this->catalog();
        $queued = serialize($catalog->get('c'));
        $this->folder->remove('skills/c');
        $this->folder->write(['skills/c' => ['link' => '../shared/x']]);

        self::assertStringStartsWith('Skill [c] cannot be read.', (new LoadSkill($catalog))->handle([
            'name' => 'c',
            'path' => 'n.md',
        ]));
        self::assertSame([], unserialize($queued)->files());
    }

    public function testOneFolderMayBeALinkButItsSkillFileStaysInside(): void
    {
        self::assertSame('Note.', Skill::fromDirectory("{$this->folder}/skills/a")->read('n.md'));
        self::assertFails(SkillException::class, 'leads out', fn() => Skill::fromDirectory("{$this->folder}/skills/b"));
    }

    public function testCyclesEnd(): void
    {
        $this->folder->write(['skills/c/back' => ['link' => '..'], 'skills/loop' => ['link' => '.']]);

        self::assertSame(['c', 'd'], $this->catalog(depth: 6)->names());
        self::assertSame([], $this->catalog()->get('c')->files());
    }
}
