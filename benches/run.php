<?php

declare(strict_types=1);

// run.php [FOLDER]: prints Markdown tables, and draws build/catalog.svg. BENCH=catalog,search picks parts; SEED picks skills.

use Skillet\Benches\CatalogBench;
use Skillet\Benches\Chart;
use Skillet\Benches\Floor;
use Skillet\Benches\FpmBench;
use Skillet\Benches\FrontmatterBench;
use Skillet\Benches\LaravelBench;
use Skillet\Benches\NativeBench;
use Skillet\Benches\Sample;
use Skillet\Benches\SearchBench;

require __DIR__ . '/../tests/bootstrap.php';

$build = dirname(__DIR__) . '/build';
$folder = $argv[1] ?? null;
$seed = getenv('SEED') === false ? 1 : (int) getenv('SEED');
$sample = $folder === null ? Sample::generated($seed) : Sample::below($folder, $seed);

$parts = [
    'catalog' => static function () use ($sample, $build): void {
        $times = (new CatalogBench($sample, new Floor("{$build}/floor")))->run();
        file_put_contents(
            "{$build}/catalog.svg",
            Chart::bars("A prompt's catalog of 100 skills (logarithmic scale)", $times),
        );
    },
    'frontmatter' => (new FrontmatterBench($sample))->run(...),
    'search' => (new SearchBench($sample, $folder))->run(...),
    'native' => (new NativeBench($sample))->run(...),
    'laravel' => (new LaravelBench($sample))->run(...),
    'fpm' => (new FpmBench($sample))->run(...),
];
foreach (['Archive', 'Disk', 'Eval', 'Loop', 'Mcp', 'Script', 'Answer', 'Sources', 'Change'] as $feature) {
    $class = "Skillet\\Benches\\{$feature}Bench";
    if (class_exists($class)) {
        $parts[strtolower($feature)] = static fn() => (new $class($sample, $folder))->run();
    }
}
$wanted = getenv('BENCH') === false ? array_keys($parts) : explode(',', getenv('BENCH'));

printf(
    "PHP %s, OPcache %s, %s.\n",
    PHP_VERSION,
    function_exists('opcache_get_status') && opcache_get_status() !== false ? 'on' : 'OFF',
    $sample->origin,
);
foreach ($wanted as $name) {
    ($parts[$name] ?? throw new InvalidArgumentException('The parts are ' . implode(', ', array_keys($parts)) . '.'))();
}
