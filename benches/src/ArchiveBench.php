<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use FilesystemIterator;
use Illuminate\Support\Arr;
use RecursiveDirectoryIterator;
use RecursiveIteratorIterator;
use RuntimeException;
use Skillet\Skill;
use Skillet\Tests\Support\Folder;
use Symfony\Component\Yaml\Yaml;
use ZipArchive;

/** Reading an uploaded archive, and a manifest. The files' texts are the sample's. */
final readonly class ArchiveBench
{
    /** How many skills, of how many files. */
    private const array SIZES = [[100, 1], [10, 20], [1, 900]];

    public function __construct(
        private Sample $sample,
    ) {}

    public function run(): void
    {
        $columns = array_map(fn(array $size): array => $this->measure(...$size), self::SIZES);
        $header = array_map(static fn(array $size): string => $size[1] === 1
            ? 'SKILL.md alone'
            : "{$size[1]} files", self::SIZES);
        Report::columns(['Archives and manifests: one skill', ...$header], $columns);
    }

    /** @return array<string, string> */
    private function measure(int $count, int $files): array
    {
        $folder = $this->write($count, $files);
        $paths = array_map(static fn(int $index): string => "{$folder}/{$index}", range(0, $count - 1));
        $skills = array_map(Skill::fromDirectory(...), $paths);
        array_map(self::zip(...), $paths);
        Folder::settle();
        if (Arr::sortRecursive(self::hashFiles($paths[0])) !== Arr::sortRecursive($skills[0]->manifest())) {
            throw new RuntimeException('The manifests differ.');
        }

        $each = static fn(array $items, Closure $work): Closure => static function () use ($items, $work): void {
            foreach ($items as $item) {
                $work($item);
            }
        };
        $manifests = $each($skills, static fn(Skill $skill): array => $skill->manifest());
        $archives = (new Race())
            ->add('ZipArchive and symfony/yaml', $each($paths, static fn(string $path): mixed => Yaml::parse(
                PhpLoader::split(self::unzip($path)['skill/SKILL.md'])[0],
            )))
            ->add('ZipArchive alone', $each($paths, self::unzip(...)))
            ->add('Skill::fromArchive()', $each($paths, static fn(string $path): Skill => Skill::fromArchive(file_get_contents(
                "{$path}.zip",
            ))))
            ->run(1.5);
        $hashes = (new Race())->add('hash_file() on each file', $each($paths, self::hashFiles(...)))->add(
            'manifest(), unchanged',
            $manifests,
        )->run(1);
        $hashes += (new Race())->add('manifest(), first', $manifests, ['skillet.cache_size' => '0'])->run(0.5);

        $cells = static fn(array $times, string $ours): array => array_map(
            static fn(float $time): string => (
                Report::time($time / $count) . ' (' . Report::number($time / $times[$ours]) . '×)'
            ),
            $times,
        );
        $bytes = array_sum(array_map(static fn(Skill $skill): int => array_sum(array_column(
            $skill->manifest(),
            'size',
        )), $skills));

        return (
            ['Size' => Report::bytes(intdiv($bytes, $count))]
            + $cells($archives, 'Skill::fromArchive()')
            + $cells($hashes, 'manifest(), unchanged')
        );
    }

    private function write(int $count, int $files): Folder
    {
        $tree = [];
        foreach ($this->sample->records($count * $files) as $index => $record) {
            $tree[intdiv($index, $files) . (($index % $files) === 0 ? '/SKILL.md' : "/references/{$index}.md")] =
                $record['markdown'];
        }

        return new Folder($tree);
    }

    /** @return array<string, string> Each file's own path, by its path in the folder. */
    private static function walk(string $folder): array
    {
        $files = [];
        $flags = FilesystemIterator::SKIP_DOTS | FilesystemIterator::CURRENT_AS_PATHNAME;
        foreach (new RecursiveIteratorIterator(new RecursiveDirectoryIterator($folder, $flags)) as $file) {
            $files[substr($file, strlen($folder) + 1)] = $file;
        }

        return $files;
    }

    private static function zip(string $folder): void
    {
        $archive = new ZipArchive();
        $archive->open("{$folder}.zip", ZipArchive::CREATE);
        foreach (self::walk($folder) as $path => $file) {
            $archive->addFile($file, "skill/{$path}");
        }
        $archive->close();
    }

    /** @return array<string, string> With no guard on paths or sizes, and no check of a checksum. */
    private static function unzip(string $folder): array
    {
        $archive = new ZipArchive();
        $archive->open("{$folder}.zip", ZipArchive::RDONLY);
        $files = [];
        for ($index = 0; $index < $archive->numFiles; $index++) {
            $files[$archive->getNameIndex($index)] = $archive->getFromIndex($index);
        }

        return $files;
    }

    /** @return array<string, array{size: int, sha256: string}> */
    private static function hashFiles(string $folder): array
    {
        return array_map(static fn(string $file): array => [
            'size' => filesize($file),
            'sha256' => hash_file('sha256', $file),
        ], self::walk($folder));
    }
}
