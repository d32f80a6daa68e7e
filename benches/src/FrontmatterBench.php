<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use Skillet\Frontmatter;
use Symfony\Component\Yaml\Yaml;

/** Skillet gets the whole file and finds the block itself; the others are handed the YAML. */
final readonly class FrontmatterBench
{
    public function __construct(
        private Sample $sample,
    ) {}

    public function run(): void
    {
        $samples = [array_slice($this->sample->skills, 0, 100), $this->sample->skills];
        $times = array_map($this->time(...), $samples);
        $rows = [];
        foreach (array_keys($times[0]) as $name) {
            foreach ($times as $time) {
                $rows[$name][] = Report::time($time[$name]);
                $rows[$name][] = Report::number($time[$name] / $time['Frontmatter::parse']) . '×';
            }
        }
        $columns = array_map(static fn(array $skills): array => [
            'of ' . number_format(count($skills)),
            "Skillet's lead",
        ], $samples);
        Report::table(['Frontmatter: mean time for one', ...array_merge(...$columns)], $rows);
    }

    /**
     * @param list<array{markdown: string, yaml: string}> $skills
     * @return array<string, float>
     */
    private function time(array $skills): array
    {
        $each = static fn(Closure $parse, array $texts): Closure => static function () use ($parse, $texts): void {
            foreach ($texts as $text) {
                $parse($text);
            }
        };
        $race = (new Race())->add('Yaml::parse (symfony/yaml)', $each(Yaml::parse(...), array_column($skills, 'yaml')));
        if (extension_loaded('yaml')) {
            $race->add('yaml_parse (ext-yaml)', $each(yaml_parse(...), array_column($skills, 'yaml')));
        }
        $race->add('Frontmatter::parse', $each(Frontmatter::parse(...), array_column($skills, 'markdown')));

        return array_map(static fn(float $time): float => $time / count($skills), $race->run(1.5));
    }
}
