<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Random\Engine\Mt19937;
use Random\Randomizer;
use RuntimeException;
use Skillet\Tests\Support\Folder;
use Symfony\Component\Finder\Finder;
use Symfony\Component\Yaml\Exception\ParseException;
use Symfony\Component\Yaml\Yaml;

/** The skills that are measured, in a seeded random order, and folders of any number of them. */
final class Sample
{
    /** @var array<int, Folder> */
    private array $folders = [];

    /** @param list<array{name: string, markdown: string, yaml: string}> $skills */
    private function __construct(
        public readonly array $skills,
        public readonly string $origin,
    ) {}

    public static function below(string $path, int $seed): self
    {
        $files = Finder::create()->in($path)->files()->name('SKILL.md')->sortByName();

        return self::of(array_map(file_get_contents(...), array_keys(iterator_to_array($files))), $seed, 'given');
    }

    public static function generated(int $seed): self
    {
        return self::of((new GeneratedSkills(new Randomizer(new Mt19937($seed))))->take(2000), $seed, 'generated');
    }

    /**
     * One file of invalid YAML stops the baseline, so only skills that it loads can be compared.
     *
     * @param list<string> $texts
     */
    private static function of(array $texts, int $seed, string $kind): self
    {
        $skills = collect($texts)
            ->map(self::loadable(...))
            ->filter()
            ->keyBy('name')
            ->values()
            ->all();
        if ($skills === []) {
            throw new RuntimeException('There is no SKILL.md that the baseline loads.');
        }
        $origin = sprintf(
            '%d of %d %s skills (those with distinct names that every loader takes), seed %d',
            count($skills),
            count($texts),
            $kind,
            $seed,
        );

        return new self((new Randomizer(new Mt19937($seed)))->shuffleArray($skills), $origin);
    }

    /** @return array{name: string, markdown: string, yaml: string}|null */
    private static function loadable(string $markdown): ?array
    {
        $yaml = PhpLoader::split($markdown)[0] ?? '';
        try {
            $fields = Yaml::parse($yaml);
        } catch (ParseException) {
            return null;
        }
        $name = $fields['name'] ?? null;
        $loads = is_string($name) && is_string($fields['description'] ?? null) && mb_check_encoding($markdown);
        $loads = $loads && (!extension_loaded('yaml') || is_array(@yaml_parse($yaml))); // @mago-expect lint:no-error-control-operator

        return $loads ? ['name' => $name, 'markdown' => $markdown, 'yaml' => $yaml] : null;
    }

    /**
     * Past the sample's size its skills repeat under new names.
     *
     * @return list<array{name: string, markdown: string}>
     */
    public function records(int $count): array
    {
        return array_map(
            function (int $index): array {
                ['name' => $name, 'markdown' => $markdown] = $this->skills[$index % count($this->skills)];
                if ($index >= count($this->skills)) {
                    $name .= "-{$index}";
                    $markdown = (string) preg_replace_callback(
                        '/^name:.*$/m',
                        static fn(): string => 'name: ' . json_encode($name),
                        $markdown,
                        1,
                    );
                }

                return ['name' => $name, 'markdown' => $markdown];
            },
            range(0, $count - 1),
        );
    }

    public function folder(int $count): string
    {
        return ($this->folders[$count] ??= self::write($this->records($count)))->path;
    }

    /** @param list<array{name: string, markdown: string}> $records */
    public static function write(array $records): Folder
    {
        $tree = [];
        foreach ($records as $index => $record) {
            $tree[preg_replace('/[^\w-]+/', '-', substr($record['name'], 0, 100)) . "-{$index}/SKILL.md"] =
                $record['markdown'];
        }
        ksort($tree, SORT_STRING);
        $folder = new Folder($tree);
        Folder::settle();

        return $folder;
    }
}
