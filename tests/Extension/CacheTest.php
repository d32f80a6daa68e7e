<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use ReflectionExtension;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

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
        $this->catalog()->get('skill-1')->render();

        self::assertLessThan(51 * 2048, SkillCatalog::cacheStatus()['bytes']);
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
