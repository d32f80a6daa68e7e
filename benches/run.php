<?php

declare(strict_types=1);

// run.php [FOLDER]: prints Markdown tables, and draws build/catalog.svg. BENCH=catalog,search picks parts; SEED picks skills.

use Skillet\Benches\AnswerBench;
use Skillet\Benches\ArchiveBench;
use Skillet\Benches\CatalogBench;
use Skillet\Benches\ChangeBench;
use Skillet\Benches\Chart;
use Skillet\Benches\DiskBench;
use Skillet\Benches\EvalBench;
use Skillet\Benches\Floor;
use Skillet\Benches\FpmBench;
use Skillet\Benches\FrontmatterBench;
use Skillet\Benches\LaravelBench;
use Skillet\Benches\LoopBench;
use Skillet\Benches\McpBench;
use Skillet\Benches\MixBench;
use Skillet\Benches\NativeBench;
use Skillet\Benches\Sample;
use Skillet\Benches\ScriptBench;
use Skillet\Benches\SearchBench;
use Skillet\Benches\SourcesBench;

require __DIR__ . '/../tests/bootstrap.php';

$build = dirname(__DIR__) . '/build';
$folder = $argv[1] ?? null;
$seed = getenv('SEED') === false ? 1 : (int) getenv('SEED');
$sample = $folder === null ? Sample::generated($seed) : Sample::below($folder, $seed);

$parts = [
    'mix' => static function () use ($sample, $build): void {
        $times = (new MixBench($sample, new Floor("{$build}/floor")))->run();
        file_put_contents(
            "{$build}/catalog.svg",
            Chart::bars("A prompt's catalog of 100 skills from a mix of sources (logarithmic scale)", $times),
        );
    },
    'catalog' => static fn() => (new CatalogBench($sample, new Floor("{$build}/floor")))->run(),
    'change' => (new ChangeBench($sample))->run(...),
    'frontmatter' => (new FrontmatterBench($sample))->run(...),
    'search' => (new SearchBench($sample, $folder))->run(...),
    'native' => (new NativeBench($sample))->run(...),
    'answer' => (new AnswerBench($sample))->run(...),
    'archive' => (new ArchiveBench($sample))->run(...),
    'laravel' => (new LaravelBench($sample))->run(...),
    'sources' => (new SourcesBench($sample))->run(...),
    'disk' => (new DiskBench($sample))->run(...),
    'loop' => (new LoopBench($sample))->run(...),
    'mcp' => (new McpBench($sample))->run(...),
    'script' => (new ScriptBench())->run(...),
    'eval' => (new EvalBench($sample, $folder))->run(...),
    'fpm' => (new FpmBench($sample))->run(...),
];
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
