<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Rendered;
use Skillet\Tests\Support\Zip;

/**
 * bytes(), manifest(), digest(), evals() and toArchive(), for every kind of skill.
 *
 * @mago-expect lint:kan-defect Each loop is over cases.
 */
final class PackageTest extends TestCase
{
    private const string MARKDOWN = "\u{FEFF}---\r\nname: a\r\ndescription: Fine.\r\n---\r\nBody.\r\n";
    private const array SERVED = ['7' => 'Seven.', 'logo.png' => "\x89PNG\r\n\0\xFF", 'refs/é.md' => "One.\r\nTwo.\r"];
    private const array WITHHELD = [
        '.env' => 'KEY=1',
        'credentials.json' => '{}',
        'evals/evals.json' => "\u{FEFF}[]",
        'evals/more/t.json' => '{}',
        'evals/notes.md' => 'No case.',
    ];

    public static function kinds(): iterable
    {
        return collect(['folder', 'catalog', 'record', 'archive'])->crossJoin([false, true])->all();
    }

    #[DataProvider('kinds')]
    public function testEveryKindHasTheSameBytes(string $kind, bool $queued): void
    {
        $all = ['SKILL.md' => self::MARKDOWN] + self::SERVED + self::WITHHELD;
        $this->folder->write(Zip::below('skills/a', $all));
        $skill = match ($kind) {
            'folder' => Skill::fromDirectory("{$this->folder}/skills/a"),
            'catalog' => $this->catalog()->get('a'),
            'record' => self::record(self::MARKDOWN, self::SERVED + self::WITHHELD),
            'archive' => Skill::fromArchive(Zip::of(Zip::below('a', $all))),
        };
        $skill = $queued ? unserialize(json_decode(json_encode(serialize($skill), JSON_THROW_ON_ERROR))) : $skill;
        $served = ['SKILL.md' => self::MARKDOWN] + self::SERVED;
        ksort($served, SORT_STRING);

        self::assertSame(array_map(self::row(...), $served), $skill->manifest());
        self::assertSame(array_values($served), array_map($skill->bytes(...), array_keys($served)));
        foreach ([...array_keys(self::WITHHELD), '../a/SKILL.md', '/etc/passwd', 'refs', ''] as $path) {
            self::assertFails(SkillException::class, 'not bundled', static fn() => $skill->bytes($path));
        }
        self::assertSame(['evals/evals.json' => '[]', 'evals/more/t.json' => '{}'], $skill->evals());
        // What npx skills 1.8.1 wrote for these files. tests/System/PackersTest.php asks it again.
        self::assertSame('9817795447a4149105c2c99d2811d3601a814c276a8bc2a8d4b86d117e1196e5', $skill->digest());
        self::assertSame(
            self::record(self::MARKDOWN, array_reverse(self::SERVED, true))->toArchive(),
            $skill->toArchive(),
        );
        self::assertSame($skill->manifest(), Skill::fromArchive($skill->toArchive())->manifest());
    }

    public function testASkillFileInOtherCapitalsIsTheSameInAnArchiveAndAQueue(): void
    {
        $tree = ['a/skill.md' => self::FINE, 'a/n.md' => 'Note.'];
        $folder = Skill::fromDirectory("{$this->folder->write($tree)}/a");
        $archive = Skill::fromArchive(Zip::of($tree));

        foreach ([$archive, unserialize(serialize($archive)), unserialize(serialize($folder))] as $skill) {
            self::assertSame([$folder->digest(), $folder->manifest()], [$skill->digest(), $skill->manifest()]);
        }
        foreach ([$folder, $archive, unserialize(serialize($archive))] as $skill) {
            self::assertContains('skill-file-spelling', array_column($skill->validate(), 'code'));
        }
    }

    public function testARepositorysPackagesAreNoSecondSkill(): void
    {
        $archive = Zip::of(['repo/a/SKILL.md' => self::FINE, 'repo/vendor/acme/b/SKILL.md' => self::FINE]);

        self::assertSame('a', Skill::fromArchive($archive)->name);
    }

    public function testAManifestShowsEachEditOfEqualSizeAtOnce(): void
    {
        $skill = Skill::fromDirectory($this->folder->write(['SKILL.md' => self::FINE])->path);
        foreach (range(10, 40) as $round) {
            $this->folder->write(['n.md' => (string) $round]);
            touch("{$this->folder}/n.md", 1_000_000);
            ($round % 10) === 0 && Folder::settle();
            self::assertSame(self::row((string) $round), $skill->manifest()['n.md']);
        }
    }

    public function testAFileTooLargeToHoldIsStillHashed(): void
    {
        $this->folder->write(['SKILL.md' => self::FINE]);
        ftruncate(fopen("{$this->folder}/big.bin", 'w'), (64 << 20) + 1);
        $skill = Skill::fromDirectory($this->folder->path);

        self::assertSame(hash_file('sha256', "{$this->folder}/big.bin"), $skill->manifest()['big.bin']['sha256']);
        self::assertFails(SkillException::class, '64 MiB', static fn() => $skill->bytes('big.bin'));
        self::assertFails(SkillException::class, 'limit of', $skill->toArchive(...));
    }

    public function testAnAppsValuesBecomeASkillFileThatLosesNothing(): void
    {
        $fields = ['license' => 'no', 'user-invocable' => false, 'x' => ['deep' => [['er' => [1, 1.5, null, '007']]]]];
        $skill = new Skill(
            'a',
            'Use when: "asked" #1',
            new Rendered("---\nBody."),
            ['n.md' => new Rendered('N.')],
            frontmatter: $fields,
        );
        $copy = Skill::fromArchive($skill->toArchive());

        self::assertSame(['name' => 'a', 'description' => $skill->description] + $fields, $copy->frontmatter());
        self::assertSame([$skill->render(), $skill->digest()], [$copy->render(), $copy->digest()]);
        self::assertSame($skill->manifest(), unserialize(serialize($skill))->manifest());
    }

    public function testFrontmatterThatHoldsItselfIsRefusedAsAFile(): void
    {
        $loop = [];
        $loop['l'] = &$loop;
        $loop['r'] = &$loop;
        $skill = new Skill('a', 'Fine.', 'Body.', frontmatter: ['x' => $loop, 'user-invocable' => false]);

        self::assertFalse($skill->isUserInvocable());
        self::assertFails(SkillException::class, 'Skill [a]', $skill->toArchive(...));
    }

    public function testAnArchiveStatesTheNameAndDescriptionThatTheSkillHad(): void
    {
        $renamed = self::record(Folder::md("name: other\ndescription: Fine.\nlicense: MIT"), []);
        $undescribed = (new SkillCatalog([['name' => 'a', 'markdown' => 'Fine.']], requireDescription: false))->get(
            'a',
        );

        self::assertSame(
            ['name' => 'a', 'description' => 'Fine.', 'license' => 'MIT'],
            Skill::fromArchive($renamed->toArchive())->frontmatter(),
        );
        self::assertSame($undescribed->render(), Skill::fromArchive($undescribed->toArchive())->render());
    }

    public function testNoNameOrPathLeadsOutOfAnArchive(): void
    {
        foreach (['../x', 'a/b', 'a\\b', '..', '.hidden', '__MACOSX'] as $name) {
            self::assertFails(
                SkillException::class,
                "cannot be a folder's",
                (new Skill($name, 'Fine.', ''))->toArchive(...),
            );
        }
        self::assertFails(SkillException::class, 'leads outside', (new Skill('a', 'Fine.', '', [
            'x\\..\\..\\y' => '',
        ]))->toArchive(...));
        self::assertFails(SkillException::class, 'repeated', (new Skill('a', 'Fine.', '', [
            'x' => '',
            'x/y' => '',
        ]))->toArchive(...));
        self::assertSame(['x'], Skill::fromArchive((new Skill('a', 'Fine.', '', [
            '../x' => '',
            'y.pyc' => '',
        ]))->toArchive())->files());
    }

    public function testAFolderThatIsGoneHasNoDigest(): void
    {
        $skill = Skill::fromDirectory($this->folder->write(['a/SKILL.md' => self::FINE]) . '/a');
        $this->folder->remove('a');

        foreach ([$skill->digest(...), $skill->manifest(...), $skill->toArchive(...), $skill->evals(...)] as $work) {
            self::assertFails(SkillException::class, 'does not exist', $work);
        }
    }

    private static function record(string $markdown, array $files): Skill
    {
        return (new SkillCatalog([['name' => 'a', 'markdown' => $markdown, 'files' => $files]]))->get('a');
    }

    private static function row(string $bytes): array
    {
        return ['size' => strlen($bytes), 'sha256' => hash('sha256', $bytes)];
    }
}
