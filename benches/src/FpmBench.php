<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Skillet\Tests\Support\Fpm;

/** Whole requests to one worker of Debian's PHP-FPM, timed at the client. */
final readonly class FpmBench
{
    private const array SIZES = [10, 100, 1000];

    private const string PAGE = <<<'PHP'
        isset($_GET['frequency']) && ini_set('skillet.revalidate_freq', $_GET['frequency']);
        isset($_GET['cold']) && SkillCatalog::clearCache();
        echo isset($_GET['folder']) ? strlen((new LoadSkill(new SkillCatalog([$_GET['folder']])))->description()) : 0;
        PHP;

    public function __construct(
        private Sample $sample,
    ) {}

    public function run(): void
    {
        if (!is_file(Fpm::PROGRAM)) {
            echo "\nPHP-FPM is not measured. `make system` sets it up.\n";

            return;
        }
        $fpm = new Fpm(self::PAGE);
        $columns = array_map(function (int $size) use ($fpm): array {
            $folder = ['folder' => $this->sample->folder($size)];
            $race = new Race();
            $queries = [
                'A request that does nothing' => [],
                'A catalog, empty cache' => [...$folder, 'cold' => 1],
                'A catalog, warm, every file checked' => $folder,
                'A catalog, warm, revalidate_freq=60' => [...$folder, 'frequency' => 60],
            ];
            foreach ($queries as $name => $query) {
                $race->add($name, static fn(): string => $fpm->get($query));
            }

            return array_map(Report::time(...), $race->run(1.5));
        }, self::SIZES);

        Report::columns(['A request under PHP-FPM', ...Report::sizes(self::SIZES)], $columns);
    }
}
