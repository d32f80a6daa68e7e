<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use Generator;
use Illuminate\Filesystem\FilesystemAdapter;
use Illuminate\Filesystem\LocalFilesystemAdapter as LocalDisk;
use League\Flysystem\Local\LocalFilesystemAdapter;
use League\Flysystem\UnableToListContents;
use Override;
use RuntimeException;

/**
 * A local disk, listed without Flysystem. Its listing ends at the first link, takes a folder that it may not enter for
 * an empty one, and has no stamp but the mtime, which a copy keeps.
 */
final class LocalStore extends Store
{
    private const int TYPE_BITS = 0o170_000;
    private const int FOLDER = 0o040_000;
    private const int FILE = 0o100_000;
    private const int LINK = 0o120_000;

    public static function takes(FilesystemAdapter $disk): bool
    {
        return [$disk::class, $disk->getAdapter()::class] === [LocalDisk::class, LocalFilesystemAdapter::class];
    }

    /** @return list<StoredFile> */
    #[Override]
    public function files(): array
    {
        clearstatcache();
        $root = (string) $this->disk->getConfig()['root'];

        return is_dir($root)
            ? iterator_to_array($this->walk($this->root(), '', time(), $this->depth + 1), preserve_keys: false)
            : throw self::failure($root, "The disk's root is gone.");
    }

    #[Override]
    public function read(string $path): ?string
    {
        clearstatcache(true);
        $root = $this->root();
        for ($step = $path; $step !== '.'; $step = dirname($step)) {
            if (is_link($root . $step)) {
                return null;
            }
        }

        return parent::read($path);
    }

    /**
     * @param int $levels How far down a skill is still looked for: one past the depth, to say that it is too deep.
     * @return Generator<int, StoredFile>
     */
    private function walk(string $root, string $folder, int $now, int $levels): Generator
    {
        $names = array_diff(self::names($root . $folder), ['.git', 'node_modules', 'lost+found']);
        if ($folder !== '' && preg_grep(Entry::SKILL_FILE, $names) !== []) {
            $levels = PHP_INT_MAX;
        }
        if ($levels === 0) {
            return;
        }
        foreach (array_filter($names, self::isPlain(...)) as $name) {
            $path = $folder . $name;
            $stat = @lstat($root . $path); // @mago-expect lint:no-error-control-operator It may just have been deleted.
            if ($stat !== false) {
                yield from match ($stat['mode'] & self::TYPE_BITS) {
                    self::FOLDER => $this->walk($root, "{$path}/", $now, $levels - 1),
                    self::FILE => [new StoredFile(
                        $this,
                        $path,
                        $stat['size'],
                        self::version($root . $path, $stat, $now),
                    )],
                    self::LINK => [new StoredFile($this, $path, 0, null, isLink: true)],
                    default => [],
                };
            }
        }
    }

    /** @param array<array-key, int> $stat */
    private static function version(string $path, array $stat, int $now): ?string
    {
        $isSettled = ($now - $stat['ctime']) >= self::SETTLING_SECONDS;

        return $isSettled ? "{$path}\0{$stat['ino']} {$stat['size']} {$stat['mtime']} {$stat['ctime']}" : null;
    }

    /**
     * Tells a folder that is not there from one that cannot be read.
     *
     * @param string $folder With a trailing slash.
     * @return array<string>
     */
    private static function names(string $folder): array
    {
        $names = self::scan($folder);
        if ($names !== null) {
            return $names;
        }
        $parent = rtrim(dirname($folder), '/') . '/';
        if ($parent !== $folder && !in_array(basename($folder), self::names($parent), strict: true)) {
            return [];
        }

        // It may just have been made.
        return self::scan($folder) ?? throw self::failure($folder, 'The folder cannot be opened.');
    }

    /** @return array<string>|null */
    private static function scan(string $folder): ?array
    {
        // Through the dot, a folder that can be listed but not entered fails too.
        $names = @scandir("{$folder}.", SCANDIR_SORT_NONE); // @mago-expect lint:no-error-control-operator

        return $names === false ? null : array_diff($names, ['.', '..']);
    }

    private static function failure(string $folder, string $reason): UnableToListContents
    {
        return UnableToListContents::atLocation($folder, true, new RuntimeException($reason));
    }

    private function root(): string
    {
        return rtrim($this->disk->path($this->prefix), '/') . '/';
    }
}
