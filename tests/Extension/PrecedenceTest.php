<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Rendered;
use ValueError;

/** Which skill has a name. */
final class PrecedenceTest extends TestCase
{
    private const array BROKEN = ['name' => 'a', 'markdown' => '# No refunds'];

    protected function setUp(): void
    {
        parent::setUp();
        $this->folder->write(['skills/a/SKILL.md' => self::FINE, 'skills/b/SKILL.md' => self::FINE]);
    }

    public static function failures(): array
    {
        return [
            'a record' => [[], static fn() => self::BROKEN],
            'a record with a field of the wrong type' => [[], static fn() => ['name' => ' a ', 'markdown' => null]],
            'an inline skill' => [[], static fn() => new Skill('a', '', '')],
            'a file' => [['ours/a/SKILL.md' => "---\nname: a"], static fn($root) => "{$root}/ours"],
            'a broken link' => [['ours/a' => ['link' => 'gone']], static fn($root) => "{$root}/ours"],
            'a refused link' => [['ours/a' => ['link' => '../skills/b']], static fn($root) => "{$root}/ours"],
            'a stored archive' => [[], static fn() => ['folder' => 'a', 'archive' => 'not a zip']],
            'inside another catalog' => [[], static fn() => new SkillCatalog([self::BROKEN])],
        ];
    }

    #[DataProvider('failures')]
    public function testASkillThatFailsStillHoldsItsName(array $tree, callable $source): void
    {
        $this->folder->write($tree);
        $catalog = new SkillCatalog([$source($this->folder), "{$this->folder}/skills"]);

        self::assertSame([['b'], ['a']], [$catalog->names(), $catalog->heldNames()]);
        self::assertSame(['error', 'notice'], array_column($catalog->diagnostics(), 'severity'));
        self::assertSame(['a', 'b'], (new SkillCatalog(["{$this->folder}/skills", $source($this->folder)]))->names());
    }

    public function testANarrowedCatalogHoldsOnlyTheNamesThatItKeeps(): void
    {
        $broken = new SkillCatalog([self::BROKEN]);
        $names = fn($first) => (new SkillCatalog([$first, "{$this->folder}/skills"]))->names();

        self::assertSame(
            [['b'], ['a', 'b'], ['a', 'b']],
            array_map($names, [$broken->only(['a']), $broken->only(['b']), $broken->except(['a'])]),
        );
        self::assertSame([], $broken->except(['a'])->heldNames());
        self::assertSame([], (new SkillCatalog(["{$this->folder}/skills", $broken]))->heldNames());
    }

    public function testAnOverrideIsANoticeAndIsNotLogged(): void
    {
        $catalog = new SkillCatalog([new Skill('a', 'Ours.', ''), "{$this->folder}/skills", "{$this->folder}/skills"]);

        self::assertSame(['overridden skills/a'], $this->places($catalog->diagnostics()));
        self::assertSame([], $catalog->newlyLeftOut());
    }

    public function testTheFolderThatBearsANameWinsItEvenIfItFails(): void
    {
        $this->folder->write(['skills/Copy of a/SKILL.md' => Folder::md("name: a\ndescription: Old.")]);
        self::assertSame('Fine.', $this->catalog()->get('a')->description);
        self::assertSame(['shadowed skills/Copy of a'], $this->places($this->catalog()->diagnostics()));

        $this->folder->write(['skills/a/SKILL.md' => '']);
        self::assertSame(['b'], $this->catalog()->names());
    }

    public function testACatalogIsASourceWithAllThatItKnows(): void
    {
        $this->folder->write(['skills/bad/SKILL.md' => '# Title']);
        $view = new Skill('view', 'Zebras.', new Rendered('Rendered.'));
        $catalog = new SkillCatalog([(new SkillCatalog(["{$this->folder}/skills", $view]))->except(['b'])]);

        self::assertSame(['a', 'view'], $catalog->names());
        self::assertSame([$view, "{$this->folder}/skills"], [$catalog->search('zebra')[0], $catalog->sourceOf('a')]);
        self::assertSame(['frontmatter-missing skills/bad/SKILL.md:1'], $this->places($catalog->diagnostics()));
        self::assertStringContainsString('Rendered.', (new LoadSkill($catalog))->handle(['name' => 'view']));
    }

    public function testCatalogsInsideCatalogsAreBounded(): void
    {
        $nest = function (int $copies): void {
            for ($catalog = $this->catalog(); $catalog->search('fine') !== [] && $catalog->diagnostics() === [];) {
                $catalog = new SkillCatalog(array_map(static fn() => clone $catalog, range(1, $copies)));
            }
        };

        self::assertFails(ValueError::class, '1,000 catalogs', static fn() => $nest(1));
        self::assertFails(ValueError::class, '1,000 catalogs', static fn() => $nest(2));
        self::assertFails(ValueError::class, '1,000 catalogs', static fn() => $nest(1000));
    }

    public function testASourceThatIsGivenAgainAddsNothing(): void
    {
        $sources = [new SkillCatalog([self::BROKEN]), "{$this->folder}/skills"];
        $catalog = new SkillCatalog(array_merge(...array_fill(0, 2000, $sources)));

        self::assertEquals((new SkillCatalog($sources))->diagnostics(), $catalog->diagnostics());
    }
}
