<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** A change costs what changed, and what is reused is never wrong. */
final class ReuseTest extends TestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        SkillCatalog::clearCache();
        $this->release('skills');
    }

    protected function tearDown(): void
    {
        ini_restore('skillet.cache_size');
        parent::tearDown();
    }

    private function release(string $folder, int $skills = 40): void
    {
        foreach (range(1, $skills) as $number) {
            $this->folder->write([
                "{$folder}/s{$number}/SKILL.md" => Folder::md('description: Fine.', "Body word{$number}."),
            ]);
        }
        Folder::settle();
    }

    /** How much a figure of the cache grows in a searching prompt. */
    private function growth(string $figure, array $sources): int
    {
        $before = SkillCatalog::cacheStatus()[$figure];
        self::assertSame('s7', (new SkillCatalog($sources))->search('word7')[0]->name);

        return SkillCatalog::cacheStatus()[$figure] - $before;
    }

    public function testOnlyNewTextsAreIndexed(): void
    {
        $skills = "{$this->folder}/skills";
        self::assertSame(40, $this->growth('indexed', [$skills]));

        $this->folder->write(['skills/s1/SKILL.md' => self::FINE]);
        self::assertSame(1, $this->growth('indexed', [$skills]), 'an edit');

        $this->release('next');
        self::assertSame(0, $this->growth('indexed', ["{$this->folder}/next"]), 'a deploy');
        self::assertSame(
            1,
            $this->growth('indexed', [['name' => 'own', 'markdown' => self::FINE], $skills]),
            'a tenant',
        );
    }

    public function testAStrayFileCostsNoRescan(): void
    {
        $this->catalog();
        touch("{$this->folder}/skills/.lock");

        self::assertSame(0, $this->growth('misses', ["{$this->folder}/skills"]));
    }

    public function testAnUnreadableFolderCostsNoRescan(): void
    {
        mkdir("{$this->folder}/skills/lost+found", 0);
        Folder::settle();

        self::assertSame('1 2', Php::run(
            <<<'PHP'
                posix_geteuid() === 0 && posix_setuid(65534);
                array_map(fn() => new SkillCatalog([$argv[1]]), [1, 2, 3]);
                echo SkillCatalog::cacheStatus()['misses'], ' ', SkillCatalog::cacheStatus()['hits'];
                PHP,
            ["{$this->folder}/skills"],
        ));
    }

    public function testManyEditsLeaveTheSameResultsAsAFreshIndex(): void
    {
        $search = fn() => array_column($this->catalog()->search('edited word3 body', 40), 'name');
        foreach (range(1, 120) as $edit) {
            $body = str_repeat('edited ', $edit % 7) . "word{$edit}";
            $this->folder->write([
                'skills/s' . (1 + ($edit % 40)) . '/SKILL.md' => Folder::md('description: Fine.', $body),
            ]);
            $reused = $search();
        }
        SkillCatalog::clearCache();

        self::assertSame($search(), $reused);
    }

    public function testASearchDuringADeployLeavesNothingWrong(): void
    {
        $this->folder->write([
            'one/a/SKILL.md' => Folder::md('description: Fine.', 'apple'),
            'two/a/SKILL.md' => Folder::md('description: Fine.', 'banana'),
            'current' => ['link' => 'one'],
        ]);
        Folder::settle();
        $current = "{$this->folder}/current";
        $point = static fn($release) => unlink($current) && symlink($release, $current);

        $before = new SkillCatalog([$current]);
        $point('two');
        $before->search('anything');
        $point('one');

        self::assertCount(1, (new SkillCatalog([$current]))->search('apple'));
        self::assertCount(0, (new SkillCatalog([$current]))->search('banana'));
    }

    public function testASkillFromAFolderIsSearchedWhetherOrNotItWasRead(): void
    {
        self::assertCount(1, (new SkillCatalog([$this->catalog()->get('s7')]))->search('word7'));
    }

    public function testOneTenantsTextIsNeverAnothers(): void
    {
        foreach ([1, 2, 3] as $_prompt) {
            foreach ([['Tea.', 'oolong'], ['Tea.', 'sencha'], ['Pots.', 'sencha']] as [$description, $body]) {
                $catalog = (new SkillCatalog([
                    new Skill('own', $description, $body),
                    "{$this->folder}/skills",
                ]))->except(['s1']);

                self::assertStringContainsString("- own: {$description}\n", (new LoadSkill($catalog))->description());
                self::assertCount((int) ($body === 'oolong'), $catalog->search('oolong'));
            }
        }
    }

    public function testTenantsThatDoNotAllFitKeepAShareOfTheCache(): void
    {
        $tenants = array_map(fn($tenant) => "{$this->folder}/{$tenant}", range(1, 10));
        array_map(fn($tenant) => $this->release((string) $tenant, 20), range(1, 10));
        $round = static function () use ($tenants): int {
            $before = SkillCatalog::cacheStatus()['hits'];
            array_map(static fn($tenant) => count(new SkillCatalog([$tenant])), $tenants);

            return SkillCatalog::cacheStatus()['hits'] - $before;
        };
        $round();
        ini_set('skillet.cache_size', (string) intdiv(SkillCatalog::cacheStatus()['bytes'] * 8, 10));
        array_map($round, [1, 2, 3]);

        self::assertGreaterThanOrEqual(6, $round());
        self::assertGreaterThan(0, SkillCatalog::cacheStatus()['evictions']);
    }

    public function testSegmentsOfFewLargeTextsAreNotIndexedAgain(): void
    {
        $words = implode(' ', range(1, 115_000));
        $records = array_map(
            static fn($number) => [
                'name' => "large{$number}",
                'markdown' => self::FINE . $words,
            ],
            range(1, 34),
        );
        $sources = ["{$this->folder}/skills", ...$records];

        self::assertSame([74, 0], [$this->growth('indexed', $sources), $this->growth('indexed', $sources)]);
    }

    public function testAnIndexThatDoesNotFitLeavesTheScanInPlace(): void
    {
        $this->catalog();
        ini_set('skillet.cache_size', (string) (SkillCatalog::cacheStatus()['bytes'] + 1000));

        foreach ([1, 2, 3] as $_prompt) {
            self::assertSame(0, $this->growth('misses', ["{$this->folder}/skills"]));
        }
    }

    public function testAScanWithoutDescriptorsSaysSoAndIsNotKept(): void
    {
        $output = Php::run(<<<'PHP'
            posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, 64);
            foreach ([0, 1] as $free) {
                for ($files = []; $file = @fopen('/dev/null', 'r'); $files[] = $file);
                array_splice($files, 0, $free);
                $starved = new SkillCatalog([$argv[1]]);
                $files = [];
                echo json_encode([$starved->isComplete(), $starved->newlyLeftOut()[0]->code]);
            }
            $catalog = new SkillCatalog([$argv[1]]);
            echo json_encode([$catalog->isComplete(), count($catalog)]);
            PHP, ["{$this->folder}/skills"], ['skillet.revalidate_freq' => 60]);

        self::assertSame('[false,"unavailable"][false,"unavailable"][true,40]', $output);
    }
}
