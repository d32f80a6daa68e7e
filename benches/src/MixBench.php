<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;

/** The headline: an app's catalog from two folders, a tenant's records and an inline skill, with one skill disabled. */
final readonly class MixBench
{
    private const array SIZES = [100, 1000];
    private const int RECORDS = 5;

    public function __construct(
        private Sample $sample,
        private Floor $floor,
    ) {}

    /** @return array<string, float> The microseconds on 100 skills. */
    public function run(): array
    {
        $times = array_map($this->time(...), self::SIZES);
        Report::columns(['A mix of sources', ...Report::sizes(self::SIZES)], array_map(
            static fn(array $time): array => [
                ...array_map(Report::time(...), $time),
                'Cold time over its floor' =>
                    Report::number($time[CatalogBench::COLD] / $time[CatalogBench::COLD_FLOOR]) . '×',
                'Warm time over its floor' =>
                    Report::number($time[CatalogBench::WARM] / $time[CatalogBench::WARM_FLOOR]) . '×',
            ],
            $times,
        ));

        return $times[0];
    }

    /** @return array<string, float> */
    private function time(int $size): array
    {
        $shared = $this->sample->records($size + self::RECORDS);
        $records = array_splice($shared, $size);
        $folders = array_map(Sample::write(...), array_chunk($shared, intdiv($size, 2)));
        [$first, $second] = array_column($folders, 'path');
        $skillet = static fn(): string => (new LoadSkill(
            (new SkillCatalog([
                ...$records,
                new Skill('welcome', 'Greet a new customer.', 'Say hello.'),
                $first,
                $second,
            ]))->except([$shared[0]['name']]),
            PHP_INT_MAX,
        ))->description();
        $floor = fn(string $kind): Closure => fn(int $times): int => (
            $this->floor->batch($kind, $first)($times) + $this->floor->batch($kind, $second)($times)
        );

        return (new Race())
            ->add(
                PhpLoader::baselineName(),
                static fn(): string => PhpLoader::baseline($first) . PhpLoader::baseline($second),
            )
            ->add(CatalogBench::COLD, static function () use ($skillet): void {
                SkillCatalog::clearCache();
                $skillet();
            })
            ->addBatch(CatalogBench::COLD_FLOOR, $floor('cold'))
            ->addBatch(CatalogBench::WARM_FLOOR, $floor('warm'))
            ->add(CatalogBench::WARM, $skillet)
            ->add(CatalogBench::UNCHECKED, $skillet, ['skillet.revalidate_freq' => '60'])
            ->run(4);
    }
}
