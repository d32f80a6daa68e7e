<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** What a change costs, and what a mix of sources costs over one folder. */
final readonly class ChangeBench
{
    private const array SIZES = [200, 2000, 20_000];
    private const array UNCHECKED = ['skillet.revalidate_freq' => '60'];

    public function __construct(
        private Sample $sample,
    ) {}

    public function run(): void
    {
        Report::columns(['Changes and mixes', ...Report::sizes(self::SIZES)], array_map(fn(int $size): array => [
            ...$this->edit($size),
            ...$this->tenant($size),
            ...$this->mix($size),
            ...$this->links($size),
        ], self::SIZES));
        $this->pastTheCacheSize();
    }

    /** @param list<mixed> $sources */
    private static function searchingPrompt(array $sources): void
    {
        $tool = new LoadSkill(new SkillCatalog($sources));
        $tool->description();
        $tool->handle(['query' => 'write tests for a react component']);
    }

    /**
     * @param array<string, float> $times The work first, then what it is measured against.
     * @return array<string, string>
     */
    private static function over(array $times): array
    {
        [$work, $base] = array_keys($times);

        return [
            $base => Report::time($times[$base]),
            $work => Report::time($times[$work]) . ', ' . Report::number($times[$work] / $times[$base]) . '×',
        ];
    }

    /** @return array<string, string> */
    private function edit(int $size): array
    {
        SkillCatalog::clearCache();
        $folder = $this->sample->folder($size);
        $files = glob("{$folder}/*/SKILL.md");
        $originals = [];
        // Each prompt is timed alone and after the same pause, in which an edit's stamp settles.
        $prompts = static fn(Closure $before): Closure => static function (int $prompts) use ($before, $folder): int {
            $before();
            Folder::settle();
            $start = hrtime(true);
            self::searchingPrompt([$folder]);

            return (int) (hrtime(true) - $start) * $prompts;
        };
        $edit = static function () use ($files, &$originals): void {
            $file = $files[(count($originals) * 7) % count($files)];
            $originals[$file] ??= file_get_contents($file);
            file_put_contents($file, ' edited', FILE_APPEND);
        };
        $times = (new Race())
            ->addBatch('The same after one edit', $prompts($edit))
            ->addBatch('A searching prompt', $prompts(static fn() => self::searchingPrompt([$folder])))
            ->run(2);
        array_map(file_put_contents(...), array_keys($originals), $originals);
        Folder::settle();

        return self::over($times);
    }

    /** @return array<string, string> */
    private function tenant(int $size): array
    {
        $shared = $this->sample->records($size);
        $own = static fn(int $tenant): array => [
            'name' => "own-{$tenant}",
            'markdown' => $shared[$tenant % $size]['markdown'],
        ];
        $tenants = 0;

        return self::over((new Race())->add('The same for a new tenant', static function () use (
            $own,
            $shared,
            &$tenants,
        ): void {
            self::searchingPrompt([$own(++$tenants), ...$shared]);
        })->add("A tenant's search: one record and the shared ones", static fn() => self::searchingPrompt([
            $own(0),
            ...$shared,
        ]))->run(1));
    }

    /** @return array<string, string> */
    private function mix(int $size): array
    {
        $whole = $this->sample->folder($size);
        $halves = array_map(Sample::write(...), array_chunk($this->sample->records($size), intdiv($size, 2)));
        $disabled = [$this->sample->records(1)[0]['name']];
        $one = static fn(): string => (new LoadSkill(new SkillCatalog([$whole])))->description();
        $mix = static fn(): string => (new LoadSkill((new SkillCatalog([
            new Skill('welcome', 'Greet a new customer.', 'Say hello.'),
            $halves[0]->path,
            $halves[1]->path,
        ]))->except($disabled)))->description();

        return [
            ...self::over((new Race())->add('Two folders, an inline skill, one disabled', $mix)->add(
                'One folder, warm',
                $one,
            )->run(0.5)),
            ...self::over((new Race())->add('The mix, revalidate_freq=60', $mix, self::UNCHECKED)->add(
                'One folder, revalidate_freq=60',
                $one,
                self::UNCHECKED,
            )->run(0.5)),
        ];
    }

    /** @return array<string, string> */
    private function links(int $size): array
    {
        $store = $this->sample->folder($size);
        $names = array_map(basename(...), glob("{$store}/*"));
        $linked = new Folder(array_combine($names, array_map(static fn(string $name): array => [
            'link' => "{$store}/{$name}",
        ], $names)));
        Folder::settle();
        $warm = static fn(bool|array $links): Closure => static fn(): SkillCatalog => new SkillCatalog([
            $linked->path,
        ], followLinks: $links);
        $cold = static fn(string $folder, bool|array $links): Closure => static function () use (
            $folder,
            $links,
        ): void {
            SkillCatalog::clearCache();
            new SkillCatalog([$folder], followLinks: $links);
        };
        $ratio = static function (Closure $confined, Closure $open): string {
            $times = (new Race())->add('confined', $confined)->add('open', $open)->run(0.5);

            return Report::number($times['confined'] / $times['open']) . '×';
        };

        return [
            'Links confined over open: no links, cold' => $ratio($cold($store, false), $cold($store, true)),
            'The same, every skill a link, cold' => $ratio($cold($linked->path, [$store]), $cold($linked->path, true)),
            'The same, every skill a link, warm' => $ratio($warm([$store]), $warm(true)),
        ];
    }

    private function pastTheCacheSize(): void
    {
        $size = max(self::SIZES);
        $folder = $this->sample->folder($size);
        $prompt = static fn() => self::searchingPrompt([$folder]);
        SkillCatalog::clearCache();
        $prompt();
        $needed = SkillCatalog::cacheStatus()['bytes'];
        $times = [];
        foreach ([110, 90, 70, 50, 20] as $percent) {
            ini_set('skillet.cache_size', (string) intdiv($needed * $percent, 100));
            $prompt();
            $times["{$percent}%"] = Report::time(Race::alone($prompt));
        }
        ini_restore('skillet.cache_size');
        Report::table(['The share that fits in cache_size', ...array_keys($times)], [
            'A searching prompt on ' . Report::sizes([$size])[0] => array_values($times),
        ]);
    }
}
