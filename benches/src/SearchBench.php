<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Illuminate\Support\Str;
use Skillet\SkillCatalog;

final readonly class SearchBench
{
    private const array SIZES = [2000, 20_000];

    /** @param string|null $corpus A folder of repositories of skills. With a queries.jsonl in or beside it, quality is measured too. */
    public function __construct(
        private Sample $sample,
        private ?string $corpus,
    ) {}

    public function run(): void
    {
        $labelled = $this->labelledQueries();
        $queries = $labelled === []
            ? array_map(
                static fn(array $skill): string => Str::words(Str::after($skill['yaml'], 'description:'), 20),
                array_slice($this->sample->skills, 0, 200),
            )
            : array_column($labelled, 'query');

        $columns = array_map(fn(int $size): array => $this->measure($size, $queries), self::SIZES);
        Report::columns(['Search', ...Report::sizes(self::SIZES)], $columns);
        if ($labelled !== []) {
            $this->reportQuality($labelled);
        }
    }

    /**
     * @param list<string> $queries
     * @return array<string, string>
     */
    private function measure(int $size, array $queries): array
    {
        $folder = $this->sample->folder($size);
        $first = Race::alone(static function () use ($folder, $queries): void {
            SkillCatalog::clearCache();
            (new SkillCatalog([$folder]))->search($queries[0]);
        });
        $catalog = new SkillCatalog([$folder]);

        return [
            'First query: scan and index' => Report::time($first),
            'Each later query' => Report::time(Race::alone(static fn(): array => array_map(
                $catalog->search(...),
                $queries,
            )) / count($queries)),
            'Index memory' => Report::bytes(SkillCatalog::cacheStatus()['index_bytes']),
        ];
    }

    /** @return list<array{query: string, skill: string}> Each skill is "repository/folder". */
    private function labelledQueries(): array
    {
        $files = $this->corpus === null
            ? []
            : array_filter(["{$this->corpus}/queries.jsonl", dirname($this->corpus) . '/queries.jsonl'], is_file(...));

        return (
            $files === []
                ? []
                : array_map(static fn(string $line): array => json_decode(
                    $line,
                    associative: true,
                ), file(reset($files)))
        );
    }

    /** @param list<array{query: string, skill: string}> $labelled */
    private function reportQuality(array $labelled): void
    {
        $root = is_dir("{$this->corpus}/skills") ? "{$this->corpus}/skills" : $this->corpus;
        // The queried repositories come first, or their skills would be shadowed.
        $repositories = array_unique([
            ...array_map(dirname(...), array_column($labelled, 'skill')),
            ...array_map(basename(...), glob("{$root}/*", GLOB_ONLYDIR)),
        ]);
        $catalog = new SkillCatalog(array_map(static fn(string $name): string => "{$root}/{$name}", $repositories));
        $found = array_filter($labelled, static fn(array $case): bool => collect($catalog->search($case['query']))
            ->contains(static fn(object $skill): bool => str_ends_with($skill->path, "/{$case['skill']}")));

        printf(
            "\nAmong %s skills the wanted one is in the first ten for %d of %d queries (%.1f%%).\n",
            number_format(count($catalog)),
            count($found),
            count($labelled),
            (100 * count($found)) / count($labelled),
        );
    }
}
