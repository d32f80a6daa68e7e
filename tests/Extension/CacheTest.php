<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\TestWith;
use ReflectionExtension;
use Skillet\LoadSkill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

final class CacheTest extends TestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        SkillCatalog::clearCache();
        $this->describe('One.');
        Folder::settle();
    }

    protected function tearDown(): void
    {
        ini_restore('skillet.revalidate_freq');
        ini_restore('skillet.cache_size');
        parent::tearDown();
    }

    private function describe(string $description): void
    {
        $this->folder->write(['skills/a/SKILL.md' => Folder::md("description: {$description}")]);
    }

    public function testASecondCatalogComesFromTheCache(): void
    {
        $this->catalog();
        $this->catalog();

        self::assertSame(
            ['entries' => 1, 'skills' => 1, 'hits' => 1, 'misses' => 1],
            collect(SkillCatalog::cacheStatus())->only(['entries', 'skills', 'hits', 'misses'])->all(),
        );
    }

    public function testEditsShowAtOnce(): void
    {
        foreach (range(100, 300) as $number) {
            $this->describe((string) $number);
            self::assertSame((string) $number, $this->catalog()->get('a')->description);
        }
        rename("{$this->folder}/skills/a", "{$this->folder}/skills/b");
        self::assertSame(['b'], $this->catalog()->names());
    }

    public function testRevalidateFreqSkipsTheCheckUntilItIsRestored(): void
    {
        ini_set('skillet.revalidate_freq', '60');
        $this->catalog();
        $this->describe('Two.');
        self::assertSame('One.', $this->catalog()->get('a')->description);

        ini_restore('skillet.revalidate_freq');
        self::assertSame('Two.', $this->catalog()->get('a')->description);
    }

    public function testTheCacheKeepsNoBodies(): void
    {
        foreach (range(1, 50) as $number) {
            $this->folder->write([
                "skills/skill-{$number}/SKILL.md" => Folder::md(
                    'description: ' . str_repeat('word ', 60),
                    str_repeat('x', 50_000),
                ),
            ]);
        }
        Folder::settle();
        foreach ([1, 2, 3] as $_prompt) {
            $tool = new LoadSkill($this->catalog());
            $tool->description();
            self::assertStringContainsString('xxxx', $tool->handle(['name' => 'skill-1']));
        }
        self::assertSame(51, SkillCatalog::cacheStatus()['skills']);
        self::assertLessThan(51 * 2048, SkillCatalog::cacheStatus()['bytes']);

        // With no check of the files at all, only a body that is read anew can show this.
        ini_set('skillet.revalidate_freq', '60');
        $this->folder->write(['skills/skill-1/SKILL.md' => Folder::md('description: Other.', 'Edited.')]);
        self::assertStringStartsWith('word', $this->catalog()->get('skill-1')->description);
        self::assertStringContainsString('Edited.', $this->ask('skill-1'));
    }

    public function testASizeOfZeroEmptiesTheCache(): void
    {
        $this->catalog()->search('one');
        ini_set('skillet.cache_size', '0');
        self::assertSame(0, SkillCatalog::cacheStatus()['bytes']);

        self::assertCount(1, $this->catalog()->search('one'));
        self::assertSame(0, SkillCatalog::cacheStatus()['bytes']);
    }

    #[TestWith(['cache_size', '128MB', '128M'])]
    #[TestWith(['cache_size', '-1', '128M'])]
    #[TestWith(['cache_size', '99999999999G', '128M'])]
    #[TestWith(['revalidate_freq', '1m', '0'])]
    #[TestWith(['archive_files', 'many', '1000'])]
    public function testABadSettingIsRefusedOnceWhenItIsSet(string $name, string $value, string $default): void
    {
        $code = <<<'PHP'
            set_error_handler(fn($_, $message) => print explode(' ', $message)[1] . ' ');
            echo json_encode([ini_set($argv[1], $argv[2]), ini_get($argv[1]), count(new SkillCatalog([$argv[3]]))]);
            PHP;

        self::assertSame(
            "skillet.{$name} [false,\"{$default}\",1]",
            Php::run($code, ["skillet.{$name}", $value, "{$this->folder}/skills"]),
        );
    }

    public function testTwoTenantsBrokenRecordsAreEachNew(): void
    {
        $isNew = static fn($fields) => count((new SkillCatalog([['name' => 'a', ...$fields]]))->newlyLeftOut());

        self::assertSame(
            [1, 1, 1, 0],
            array_map($isNew, [
                ['markdown' => '# Ours'],
                ['markdown' => '# Theirs'],
                ['markdown' => '# Ours', 'id' => 7],
                ['markdown' => '# Ours'],
            ]),
        );
    }

    public function testTheCacheIsBounded(): void
    {
        ini_set('skillet.cache_size', '8K');
        foreach (range(1, 20) as $number) {
            $this->folder->write(["{$number}/a/SKILL.md" => self::FINE]);
            self::assertCount(1, (new SkillCatalog(["{$this->folder}/{$number}"]))->search('fine'));
        }
        $status = SkillCatalog::cacheStatus();

        self::assertSame(8192, $status['limit']);
        self::assertLessThanOrEqual(8192, $status['bytes']);
        self::assertGreaterThan(0, $status['evictions']);
    }

    public function testWhatWasLeftOutIsNewOnlyOnce(): void
    {
        $this->folder->write(['skills/bad/SKILL.md' => '']);

        self::assertSame(
            ['frontmatter-missing skills/bad/SKILL.md:1'],
            $this->places($this->catalog()->newlyLeftOut()),
        );
        self::assertSame([], $this->catalog()->newlyLeftOut());
    }

    public function testPhpinfoShowsTheCacheAndItsSettings(): void
    {
        $this->catalog();

        $this->expectOutputRegex('/Cached skills => 1\n.*skillet.cache_size => 128M.*skillet.revalidate_freq => 0/s');
        (new ReflectionExtension('skillet'))->info();
    }
}
