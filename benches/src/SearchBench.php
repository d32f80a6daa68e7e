<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use Illuminate\Support\Str;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;
use SQLite3;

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
        $labelled = LabelledQueries::of($this->corpus);
        $queries = $labelled === null
            ? array_map(
                static fn(array $skill): string => Str::words(Str::after($skill['yaml'], 'description:'), 20),
                array_slice($this->sample->skills, 0, 200),
            )
            : array_column($labelled->cases, 'query');

        $this->reportFirstSearch(self::SIZES[0], $queries[0]);
        $columns = array_map(fn(int $size): array => $this->measure($size, $queries), self::SIZES);
        Report::columns(['Search', ...Report::sizes(self::SIZES)], $columns);
        if ($labelled !== null) {
            self::reportQuality($labelled);
        }
    }

    private function reportFirstSearch(int $size, string $query): void
    {
        $folder = $this->sample->folder($size);
        $tree = [];
        foreach (glob("{$folder}/*/SKILL.md") as $file) {
            $tree[Str::after($file, "{$folder}/")] = file_get_contents($file);
        }
        $deployed = new Folder($tree);
        Folder::settle();

        $baseline = 'SQLite FTS5 (porter), indexing the same files';
        $race = new Race();
        if (extension_loaded('sqlite3')) {
            $race->add($baseline, static fn() => self::indexInSqlite($folder));
        }
        $times = $race
            ->addBatch('The first search', self::searchAfter([], $folder, $query))
            ->addBatch('The same after a deploy into a new folder', self::searchAfter(
                [$folder],
                $deployed->path,
                $query,
            ))
            ->run(1);

        Report::table([number_format($size) . ' skills', 'Time', "Speed over FTS5's"], array_map(
            static fn(float $time): array => [
                Report::time($time),
                array_key_exists($baseline, $times) ? Report::number($times[$baseline] / $time) . '×' : 'no sqlite3',
            ],
            $times,
        ));
    }

    /** In its quickest form: in memory, in one transaction, and keeping no text. */
    private static function indexInSqlite(string $folder): void
    {
        $database = new SQLite3(':memory:');
        $database->enableExceptions(true);
        $database->exec("create virtual table skills using fts5(text, tokenize=porter, content=''); begin");
        $insert = $database->prepare('insert into skills values (?)');
        foreach (glob("{$folder}/*/SKILL.md", GLOB_NOSORT) as $file) {
            $insert->bindValue(1, file_get_contents($file));
            $insert->execute();
        }
        $database->exec('commit');
    }

    /**
     * @param list<string> $earlier All that the process has searched before.
     * @return Closure(int): int
     */
    private static function searchAfter(array $earlier, string $folder, string $query): Closure
    {
        return static function (int $iterations) use ($earlier, $folder, $query): int {
            $elapsed = 0;
            for ($i = 0; $i < $iterations; $i++) {
                SkillCatalog::clearCache();
                (new SkillCatalog($earlier))->search($query);
                $start = hrtime(true);
                (new SkillCatalog([$folder]))->search($query);
                $elapsed += hrtime(true) - $start;
            }

            return (int) $elapsed;
        };
    }

    /**
     * @param list<string> $queries
     * @return array<string, string>
     */
    private function measure(int $size, array $queries): array
    {
        $folder = $this->sample->folder($size);
        $search = self::searchAfter([], $folder, $queries[0]);
        $first = collect([$search(1), $search(1), $search(1)])->median() / 1000;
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

    private static function reportQuality(LabelledQueries $labelled): void
    {
        $catalog = new SkillCatalog($labelled->sources);
        $places = array_map(static fn(array $case): int|false => collect($catalog->search($case['query']))
            ->search(static fn(object $skill): bool => str_ends_with(
                $skill->path,
                "/{$case['skill']}",
            )), $labelled->cases);
        $share = static fn(array $found): array => [
            (string) count($found),
            sprintf('%.1f%%', (100 * count($found)) / count($places)),
        ];

        Report::table([
            'The wanted skill, among ' . number_format(count($catalog)),
            'Of ' . count($places) . ' queries',
            'Share',
        ], [
            'In the first ten' => $share(array_filter($places, is_int(...))),
            'First' => $share(array_keys($places, 0, strict: true)),
        ]);
    }
}
