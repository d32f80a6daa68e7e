<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use Skillet\Frontmatter;
use Symfony\Component\Yaml\Yaml;

/** Skillet gets the whole file and finds the block itself; the others are handed the YAML. */
final readonly class FrontmatterBench
{
    /** What takes longest in public skills, each below a name and a description. */
    private const array FORMS = [
        'JSON under metadata' => 'metadata: {"app":{"emoji":"🫖","os":["darwin","linux"],"requires":{"bins":["brew"]}}}',
        'The same as Prettier writes it' => "metadata:\n  {\n    \"app\":\n      {\n        \"emoji\": \"🫖\",\n        \"requires\": { \"bins\": [\"brew\"] },\n      },\n  }",
        'Flow lists' => "tags: [tea, pots, 'cups, large']\nfiles:\n  [\n    '**/*.tea',\n    kettle.md,\n  ]",
        'Wrapped text' => "when_to_use: When a guest asks for tea, or the pot has gone cold\n  and someone has to boil the kettle again before the next\n  guests arrive.",
        'Escapes' => 'when_to_use: "When a guest says \"tea, please\" or \"un th\u00e9\", or points at the pot."',
        'A flow mapping, which goes to the library' => 'metadata: { author: tea, version: 2 }',
    ];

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
        Report::table(
            ['Frontmatter: by form', 'Time', 'Lead over symfony/yaml'],
            array_map($this->form(...), self::FORMS),
        );
    }

    /** @return list<string> */
    private function form(string $fields): array
    {
        $yaml = "name: tea\ndescription: Brews tea for any number of guests.\n{$fields}";
        $time = $this->time([['markdown' => "---\n{$yaml}\n---\nBody.", 'yaml' => $yaml]], 0.3);

        return [
            Report::time($time['Frontmatter::parse']),
            Report::number($time['Yaml::parse (symfony/yaml)'] / $time['Frontmatter::parse']) . '×',
        ];
    }

    /**
     * @param list<array{markdown: string, yaml: string}> $skills
     * @return array<string, float>
     */
    private function time(array $skills, float $seconds = 1.5): array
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

        return array_map(static fn(float $time): float => $time / count($skills), $race->run($seconds));
    }
}
