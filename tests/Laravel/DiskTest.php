<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Filesystem\FilesystemAdapter;
use Illuminate\Support\Facades\Storage;
use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Laravel\Facades\Skills;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillException;
use Skillet\Tests\Support\Bucket;
use Skillet\Tests\Support\Zip;

/** @mago-expect lint:kan-defect Each loop is over cases. */
final class DiskTest extends DiskTestCase
{
    #[DataProvider('kinds')]
    public function testFoldersAndArchivesAreSkillsAndABadOneHarmsNoOther(string $kind): void
    {
        $disk = $this->disk($kind, [
            'a/SKILL.md' => self::md('A.'),
            'a/refs/n.md' => 'Note.',
            'a/.env' => 'KEY=1',
            'a/evals/e.json' => '[]',
            '7/skill.md' => self::md('Seven.'),
            'b.ZIP' => Zip::of(['SKILL.md' => self::md('B.'), 'logo.png' => "\xFF\0"]),
            'refunds.skill' => 'Damaged.',
            'notes.txt' => 'No skill.',
            'plain/deep/SKILL.md' => self::md('Too deep.'),
            '.hidden/SKILL.md' => self::md('Hidden.'),
            '../70/x/SKILL.md' => self::md("Another tenant's."),
        ]);
        $catalog = Skills::catalog([$disk, resource_path('skills')]);

        self::assertSame(['7', 'a', 'b', 'shipping'], $catalog->names());
        self::assertSame('files:t/7', $catalog->sourceOf('a'));
        self::assertContains('archive-invalid', array_column($catalog->diagnostics(), 'code'));
        self::assertContains('skill-file-spelling', array_column($catalog->get('7')->validate(), 'code'));
        self::assertSame("\xFF\0", $catalog->get('b')->bytes('logo.png'));
        $folder = Skill::fromDirectory("{$this->folder}/disk/t/7/a");
        foreach ([$catalog->get('a'), unserialize(serialize($catalog->get('a')))] as $skill) {
            self::assertSame([$folder->render(), $folder->manifest(), $folder->digest(), $folder->evals()], [
                $skill->render(),
                $skill->manifest(),
                $skill->digest(),
                $skill->evals(),
            ]);
        }
        self::assertSame('b', $catalog->search('b')[0]->name);
    }

    #[DataProvider('remoteKinds')]
    public function testAnUnchangedDiskCostsOneListingAndTheRestIsFetchedWhenAskedFor(string $kind): void
    {
        $tree = [
            'a/SKILL.md' => self::md('A.'),
            'a/n.md' => 'Note.',
            'a/deploy_key.txt' => 'No key.',
            'b.skill' => Zip::of(['SKILL.md' => self::md('B.')]),
            'broken/SKILL.md' => 'No description.',
            'damaged.zip' => 'x',
        ];
        $this->disk($kind, $tree);
        array_map(fn($path) => touch("{$this->folder}/disk/t/7/{$path}", time() - 60), array_keys($tree));
        // A later file proves that the disk's clock has moved on.
        $this->folder->write(['disk/t/7/notes.txt' => '']);
        Skills::catalog([Skills::disk('files', 't/7')])->search('a');
        $this->bucket->drain();

        // As in the next request, where every object is new.
        $tool = new LoadSkill($catalog = Skills::catalog([$this->disk($kind)]));
        $tool->description();
        $catalog->search('a');
        self::assertSame(['list'], $this->bucket->drain());

        self::assertSame('Note.', $tool->handle(['name' => 'a', 'path' => 'n.md']));
        self::assertSame(['read t/7/a/n.md'], $this->bucket->drain());
        self::assertStringContainsString('Body.', $tool->handle(['name' => 'b']));
        self::assertSame(['read t/7/b.skill'], $this->bucket->drain());

        $catalog->get('a')->manifest();
        $this->bucket->drain();
        Skills::catalog([$this->disk($kind)])->get('a')->manifest();
        self::assertSame(['list'], array_values(array_diff($this->bucket->drain(), ['read t/7/a/deploy_key.txt'])));
    }

    public function testWhatIsTooLargeIsNeverFetched(): void
    {
        $disk = $this->disk('times', [
            'a/SKILL.md' => self::md('A.'),
            'a/big.md' => '',
            'b/SKILL.md' => '',
            'c.zip' => '',
        ]);
        foreach (['a/big.md', 'b/SKILL.md', 'c.zip'] as $path) {
            ftruncate(fopen("{$this->folder}/disk/t/7/{$path}", 'w'), 1 << 30);
        }
        $catalog = Skills::catalog([$disk]);

        self::assertEqualsCanonicalizing(
            ['archive-too-large', 'skill-too-large'],
            array_column($catalog->diagnostics(), 'code'),
        );
        self::assertStringContainsString('1073741824 bytes', (new LoadSkill($catalog))->handle([
            'name' => 'a',
            'path' => 'big.md',
        ]));
        foreach ([
            static fn() => $catalog->get('a')->bytes('big.md'),
            $catalog->get('a')->toArchive(...),
            $catalog->get('a')->manifest(...),
        ] as $work) {
            self::assertFails(SkillException::class, 'limit of', $work);
        }
        (new LoadSkill($catalog))->handle(['name' => 'a', 'path' => 'big.md#part=2']);
        $catalog->validate();
        self::assertSame([], array_diff($this->bucket->drain(), ['list', 'read t/7/a/SKILL.md']));
    }

    #[DataProvider('kinds')]
    public function testEachChangeOfEqualSizeShowsAtOnce(string $kind): void
    {
        $disk = $this->disk($kind);
        foreach (range(1, 9) as $round) {
            Storage::disk('files')->put('t/7/a/SKILL.md', self::md("Round {$round}."));
            Skills::disk('files', 't/7')->put(new Skill('b', "Round {$round}.", 'Body.'));
            $catalog = Skills::catalog([$disk]);

            self::assertSame(["Round {$round}.", "Round {$round}."], [
                $catalog->get('a')->description,
                $catalog->get('b')->description,
            ]);
        }
    }

    #[TestWith([0])]
    #[TestWith([-3600])]
    #[TestWith([3600])]
    public function testWhatPutWroteShowsAtOnceAndIsReadOnceWhateverTheDisksClockSays(int $skew): void
    {
        $disk = $this->disk('times');
        $this->bucket->time = time() + $skew;
        $disk->put(new Skill('other', 'Other.', 'Body.'));
        Skills::catalog([$disk]);
        foreach (range(1, 9) as $round) {
            ($round % 3) === 0 && $disk->delete('a');
            $disk->put(new Skill('a', "Round {$round}.", 'Body.'));
            $this->bucket->drain();

            self::assertSame("Round {$round}.", Skills::catalog([$disk])->get('a')->description);
            self::assertSame("Round {$round}.", Skills::catalog([$disk])->get('a')->description);
            self::assertSame(['list', 'read t/7/a.skill', 'list'], $this->bucket->drain());
        }
        self::assertCount(2, Storage::disk('files')->directories('t/7'));
        array_map($disk->delete(...), ['a', 'other']);
        self::assertSame(['.', '..'], scandir("{$this->folder}/disk/t/7"));
    }

    public function testAnEditThatASlowClockHidesIsFoundByOneMoreRead(): void
    {
        $disk = $this->disk('times', ['a/SKILL.md' => self::md('One.')]);
        $this->bucket->time = 1_000_000;
        Skills::catalog([$disk]);
        $this->folder->write(['disk/t/7/a/SKILL.md' => self::md('Two.')]);
        sleep(2);

        self::assertSame('Two.', Skills::catalog([$disk])->get('a')->description);
        $this->bucket->drain();
        Skills::catalog([$disk]);
        self::assertSame(['list'], $this->bucket->drain());
    }

    #[DataProvider('kinds')]
    public function testADiskIsSearchedAsAFolderIsAndSaysWhatItPassedOver(string $kind): void
    {
        $disk = $this->disk($kind, [
            'SKILL.md' => self::md('The prefix.'),
            'a/SKILL.md' => self::md('A.'),
            'a/inner/SKILL.md' => self::md('Bundled.'),
            'a/inner.zip' => 'Bundled.',
            'group/b/SKILL.md' => self::md('B.'),
            'group/c.skill' => Zip::of(['SKILL.md' => self::md('C.')]),
            '.old/SKILL.md' => self::md('Old.'),
        ]);
        $catalog = Skills::catalog([$disk, new Skill('b', 'Shared.', '')]);
        self::assertSame([
            ['a',         'b'],
            ['inner.zip', 'inner/SKILL.md'],
        ], [$catalog->names(), $catalog->get('a')->files()]);
        self::assertEquals(
            [
                'source-is-skill' => 'files:t/7/SKILL.md',
                'folder-skipped' => 'files:t/7/.old/SKILL.md',
                'too-deep' => 'files:t/7/group/b/SKILL.md',
            ],
            array_column($catalog->diagnostics(), 'path', 'code'),
        );
        self::assertSame([false, false, false, false], array_map($disk->delete(...), ['b', '.', '7', '.old']));

        config(['skills.depth' => 2]);
        self::assertSame(['a', 'b', 'c'], Skills::catalog([$disk])->names());
        self::assertTrue($disk->delete('b'));
        self::assertSame(['a', 'c'], Skills::catalog([$disk])->names());
    }

    public function testALocalFileThatKeepsItsMtimeStillShowsItsChange(): void
    {
        $disk = $this->disk('local');
        foreach (['One.', 'Two.'] as $description) {
            $this->folder->write(['disk/t/7/a/SKILL.md' => self::md($description)]);
            touch("{$this->folder}/disk/t/7/a/SKILL.md", 1_000_000);

            self::assertSame($description, Skills::catalog([$disk])->get('a')->description);
        }
    }

    public function testDisksWithTheSameNamesAndStampsAreNotConfused(): void
    {
        foreach (['One.', 'Two.'] as $tenant) {
            $this->folder->write(["{$tenant}/a/SKILL.md" => self::md($tenant)]);
            touch("{$this->folder}/{$tenant}/a/SKILL.md", 1_000_000);
            $bucket = new Bucket("{$this->folder}/{$tenant}", hasETags: false);
            foreach ([$bucket->disk(), new FilesystemAdapter($bucket->disk()->getDriver(), $bucket, [
                    'driver' => 'own',
                ])] as $disk) {
                Storage::set('files', $disk);
                self::assertSame($tenant, Skills::catalog([Skills::disk('files')])->get('a')->description);
            }
        }
    }
}
