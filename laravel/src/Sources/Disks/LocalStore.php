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
 *
 * @mago-expect lint:no-error-control-operator(2) Each failure is looked at.
 */
final class LocalStore extends Store
{
    private const int TYPE_BITS = 0o170_000;
    private const int FOLDER = 0o040_000;
    private const int FILE = 0o100_000;
    private const int LINK = 0o120_000;

    public static function takes(FilesystemAdapter $disk): bool
    {
        return $disk::class === LocalDisk::class && $disk->getAdapter()::class === LocalFilesystemAdapter::class;
    }

    /** @return Generator<int, StoredFile> */
    #[Override]
    public function files(): Generator
    {
        clearstatcache();
        if (!is_dir((string) $this->disk->getConfig()['root'])) {
            throw UnableToListContents::atLocation(
                $this->prefix,
                true,
                new RuntimeException("The disk's root is gone."),
            );
        }

        yield from $this->walk($this->root(), '', time());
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

    /** @return Generator<int, StoredFile> */
    private function walk(string $root, string $folder, int $now): Generator
    {
        $names = $this->names($root . $folder);
        if (substr_count($folder, '/') === 1 && preg_grep('/^SKILL\.md$/Di', $names) === []) {
            return;
        }
        foreach ($names as $name) {
            $path = $folder . $name;
            $stat = self::isPlain($name) ? @lstat($root . $path) : false;
            $type = $stat === false ? null : $stat['mode'] & self::TYPE_BITS;
            if ($type === self::FOLDER && !in_array($name, ['.git', 'node_modules', 'lost+found'], strict: true)) {
                yield from $this->walk($root, "{$path}/", $now);
            }
            if ($type === self::LINK) {
                yield new StoredFile($this, $path, 0, null, isLink: true);
            }
            if ($stat !== false && $type === self::FILE) {
                $version = "{$root}{$path}\0{$stat['ino']} {$stat['size']} {$stat['mtime']} {$stat['ctime']}";

                yield new StoredFile(
                    $this,
                    $path,
                    $stat['size'],
                    ($now - $stat['ctime']) < self::SETTLING_SECONDS ? null : $version,
                );
            }
        }
    }

    /** @return array<string> Nothing for a folder that is not there. */
    private function names(string $folder): array
    {
        // Through the dot, a folder that can be listed but not entered fails too.
        $names = is_dir("{$folder}.") ? @scandir($folder, SCANDIR_SORT_NONE) : false;
        if ($names !== false) {
            return $names;
        }
        clearstatcache();
        $parent = dirname($folder) . '/';
        if ($parent !== '//' && !in_array(basename($folder), $this->names($parent), strict: true)) {
            return [];
        }

        throw UnableToListContents::atLocation($this->prefix, true, new RuntimeException('A folder cannot be opened.'));
    }

    private function root(): string
    {
        return rtrim($this->disk->path($this->prefix), '/') . '/';
    }
}
