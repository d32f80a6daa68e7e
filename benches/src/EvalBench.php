<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Illuminate\Contracts\Console\Kernel;
use Illuminate\Support\Facades\Artisan;
use Illuminate\Support\Facades\File;
use Illuminate\Support\Str;
use RuntimeException;
use Skillet\Laravel\Facades\Skills;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\App;
use Skillet\Tests\Support\Folder;

/** `skills:eval --offline` from an empty cache, in a booted app. */
final readonly class EvalBench
{
    private const array SIZES = [100, 1000];

    public function __construct(
        private Sample $sample,
        private ?string $corpus,
    ) {}

    public function run(): void
    {
        $app = new Folder(App::FILES);
        App::in($app->path)->make(Kernel::class)->bootstrap();

        $rows = [];
        foreach (self::SIZES as $size) {
            $source = "{$app}/sample-{$size}";
            File::copyDirectory($this->sample->folder($size), $source);
            foreach (new SkillCatalog([$source]) as $skill) {
                self::write($skill->path, [Str::words($skill->description, 20), Str::headline($skill->name)]);
            }
            $rows["Two prompts for each of {$size} skills"] = $this->measure([$source]);
        }
        $labelled = LabelledQueries::of($this->corpus);
        if ($labelled !== null) {
            $rows['The labelled queries'] = $this->measure(self::withEvals($labelled, $app));
        }
        Report::table(['skills:eval --offline', 'Skills', 'Prompts', 'First', 'In the first ten', 'Time'], $rows);
    }

    /** @return list<string> The sources, with a copy in the place of each that is queried. */
    private static function withEvals(LabelledQueries $labelled, Folder $app): array
    {
        $bySkill = collect($labelled->cases)->groupBy('skill');
        $sources = [];
        foreach ($labelled->sources as $source) {
            $copy = "{$app}/" . basename($source);
            $isQueried = $bySkill
                ->keys()
                ->map(static fn(string $skill): string => dirname($skill))
                ->contains(basename($source));
            $sources[] = $isQueried && File::copyDirectory($source, $copy) ? $copy : $source;
        }
        foreach ($bySkill as $skill => $cases) {
            self::write("{$app}/{$skill}", $cases->pluck('query')->all());
        }

        return $sources;
    }

    /** @param list<string> $prompts */
    private static function write(string $skill, array $prompts): void
    {
        File::ensureDirectoryExists("{$skill}/evals");
        File::put("{$skill}/evals/triggers.json", json_encode(['should_trigger' => $prompts]));
    }

    /**
     * @param list<string> $sources
     * @return list<string>
     */
    private function measure(array $sources): array
    {
        config(['skills.paths' => $sources]);
        $time = Race::alone(static function (): void {
            SkillCatalog::clearCache();
            Artisan::call('skills:eval', ['--offline' => true, '--format' => 'json']);
        });
        $cases = json_decode(Artisan::output(), associative: true, flags: JSON_THROW_ON_ERROR)['cases'];
        $ranks = array_filter(array_column($cases, 'rank'));

        $catalog = Skills::catalog();
        $found = array_filter($cases, static fn(array $case): bool => collect($catalog->search($case['prompt']))
            ->contains('name', $case['skill']));
        // It may find more, since a skill that is hidden from the model takes no place.
        if (array_diff_key($found, $ranks) !== []) {
            throw new RuntimeException('skills:eval --offline disagrees with the search.');
        }
        $counts = [count($catalog), count($cases), count(array_keys($ranks, 1, strict: true)), count($ranks)];

        return [...array_map(static fn(int $count): string => number_format($count), $counts), Report::time($time)];
    }
}
