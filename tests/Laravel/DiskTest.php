<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Filesystem\FilesystemAdapter;
use Illuminate\Support\Facades\Storage;
use PHPUnit\Framework\Attributes\DataProvider;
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
