<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use RuntimeException;
use Skillet\LoadSkill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** The work of every prompt: from a folder to the tool's description. */
final readonly class CatalogBench
{
    private const array SIZES = [10, 100, 1000, 10_000];
    public const string COLD = 'Skillet, empty cache';
    public const string WARM = 'Skillet, warm, every file checked';
    public const string UNCHECKED = 'Skillet, warm, revalidate_freq=60';
    public const string COLD_FLOOR = 'Cold floor: list, open, fstat, read, close';
    public const string WARM_FLOOR = 'Warm floor: one stat a file';

    public function __construct(
        private Sample $sample,
        private Floor $floor,
    ) {}

    public function run(): void
    {
        $times = array_map($this->time(...), self::SIZES);
        $sizes = Report::sizes(self::SIZES);
        Report::columns(['Catalog: time', ...$sizes], array_map(static fn(array $time): array => array_map(
            Report::time(...),
            $time,
        ), $times));

        $ratio = static fn(string $of, string $to): array => array_map(
            static fn(array $time): string => Report::number($time[$of] / $time[$to]) . '×',
            $times,
        );
        Report::table(['Catalog: ratios', ...$sizes], [
            'Cold time over its floor' => $ratio(self::COLD, self::COLD_FLOOR),
            'Warm time over its floor' => $ratio(self::WARM, self::WARM_FLOOR),
            "Cold speed over the baseline's" => $ratio(PhpLoader::baselineName(), self::COLD),
            "Warm speed over the baseline's" => $ratio(PhpLoader::baselineName(), self::WARM),
            "revalidate_freq=60 speed over the baseline's" => $ratio(PhpLoader::baselineName(), self::UNCHECKED),
        ]);

        $memory = array_map($this->memory(...), self::SIZES);
        Report::table(['Catalog: memory', ...$sizes], [
            'Baseline, peak of a prompt' => array_column($memory, 0),
            'Skillet, peak of a prompt' => array_column($memory, 1),
            'Skillet, process cache' => array_column($memory, 2),
        ]);
    }

    /** With no budget, so that Skillet writes the whole catalog as the others do. */
    private function skillet(string $folder): Closure
    {
        return static fn(): string => (new LoadSkill(new SkillCatalog([$folder]), PHP_INT_MAX))->description();
    }

    /** @return array<string, float> */
    private function time(int $size): array
    {
        $folder = $this->sample->folder($size);
        $skillet = $this->skillet($folder);
        $compiled = PhpLoader::compile($folder, $scratch = new Folder());
        if (
            count(new SkillCatalog([$folder])) !== $size
            || substr_count(PhpLoader::compiledAndChecked($compiled), "\n- ") !== $size
        ) {
            throw new RuntimeException("The loaders do not all find {$size} skills.");
        }

        $race = (new Race())->add(PhpLoader::baselineName(), static fn(): string => PhpLoader::baseline($folder));
        if (extension_loaded('yaml')) {
            $race->add('The same steps on ext-yaml', static fn(): string => PhpLoader::load($folder, yaml_parse(...)));
        }

        return $race
            ->add(self::COLD, static function () use ($skillet): void {
                SkillCatalog::clearCache();
                $skillet();
            })
            ->addBatch(self::COLD_FLOOR, $this->floor->batch('cold', $folder))
            ->add('Array in OPcache, filemtime checked', static fn(): ?string => PhpLoader::compiledAndChecked(
                $compiled,
            ))
            ->add(self::WARM, $skillet)
            ->addBatch(self::WARM_FLOOR, $this->floor->batch('warm', $folder))
            ->add(self::UNCHECKED, $skillet, ['skillet.revalidate_freq' => '60'])
            ->add('Array in OPcache, never checked', static fn(): string => PhpLoader::compiled($compiled))
            ->run(4);
    }

    /** @return list<string> */
    private function memory(int $size): array
    {
        $folder = $this->sample->folder($size);
        SkillCatalog::clearCache();
        $peaks = array_map(static function (Closure $work): int {
            $before = memory_get_usage();
            memory_reset_peak_usage();
            $work();

            return memory_get_peak_usage() - $before;
        }, [static fn(): string => PhpLoader::baseline($folder), $this->skillet($folder)]);

        return array_map(Report::bytes(...), [...$peaks, SkillCatalog::cacheStatus()['bytes']]);
    }
}
