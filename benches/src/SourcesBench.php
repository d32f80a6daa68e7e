<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use Illuminate\Contracts\Console\Kernel;
use Illuminate\Support\Facades\DB;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Facades\Skills;
use Skillet\Tests\Laravel\Fixtures\Shop;
use Skillet\Tests\Support\App;
use Skillet\Tests\Support\Folder;
use Symfony\Component\Yaml\Yaml;

/** A prompt's catalog from each of Laravel's kinds of source, warm. The database is SQLite in memory. */
final readonly class SourcesBench
{
    private const array SIZES = [10, 100, 2000];

    public function __construct(
        private Sample $sample,
    ) {}

    public function run(): void
    {
        $app = new Folder(App::FILES);
        App::in($app->path)->make(Kernel::class)->bootstrap();

        Report::columns(['A catalog and its description, from', ...Report::sizes(self::SIZES)], array_map(
            fn(int $size): array => array_map(Report::time(...), $this->time($size, $app)),
            self::SIZES,
        ));
    }

    /** @return array<string, float> */
    private function time(int $size, Folder $app): array
    {
        $shop = Shop::withSkill("shop-{$size}", 'replaced');
        $shop->skills()->delete();
        $tree = ["vendor/acme/p{$size}/composer.json" => '{}'];
        foreach ($this->sample->records($size) as $index => $record) {
            $shop->skills()->create($record);
            $tree["vendor/acme/p{$size}/resources/boost/skills/s{$index}/SKILL.md"] = $record['markdown'];
        }
        $app->write($tree);
        Folder::settle();

        $rows = DB::table('skills')->where('shop_id', $shop->id);
        $from = static fn(mixed $source): Closure => static fn(): string => Catalogs::tool(Skills::catalog([
            $source,
        ]))->description();

        return (new Race())
            ->add('A folder', $from("vendor/acme/p{$size}/resources/boost/skills"))
            ->add('The same as a Composer package', $from(Skills::packages(["acme/p{$size}"])))
            ->add('A query builder', $from($rows))
            ->add('A relation', $from($shop->skills()))
            ->add('That relation alone, for scale', $shop->skills()->get(...))
            ->add('That relation and symfony/yaml, by hand', static fn(): string => self::byHand($shop))
            ->run(1.5);
    }

    private static function byHand(Shop $shop): string
    {
        $lines = [];
        foreach ($shop->skills()->get() as $row) {
            $lines[] = "- {$row->name}: " . Yaml::parse(PhpLoader::split($row->markdown)[0])['description'];
        }

        return implode("\n", $lines);
    }
}
