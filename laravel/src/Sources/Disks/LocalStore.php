<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use Generator;
use Illuminate\Filesystem\FilesystemAdapter;
use Illuminate\Filesystem\LocalFilesystemAdapter as LocalDisk;
use League\Flysystem\Local\LocalFilesystemAdapter;
use Override;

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

    /** @return Generator<int, StoredFile> */
    #[Override]
    public function files(): Generator
    {
        clearstatcache();
        $root = (string) $this->disk->getConfig()['root'];

        return is_dir($root)
            ? $this->walk($this->root(), '', time())
            : throw LocalFolder::failure($root, "The disk's root is gone.");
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
        $names = array_diff(LocalFolder::names($root . $folder), ['.git', 'node_modules', 'lost+found']);
        if (substr_count($folder, '/') === 1 && preg_grep('/^SKILL\.md$/Di', $names) === []) {
            return;
        }
        foreach (array_filter($names, self::isPlain(...)) as $name) {
            $path = $folder . $name;
            $stat = @lstat($root . $path); // @mago-expect lint:no-error-control-operator It may just have been deleted.
            if ($stat !== false) {
                yield from match ($stat['mode'] & self::TYPE_BITS) {
                    self::FOLDER => $this->walk($root, "{$path}/", $now),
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
        $isSettled = ($now - $stat['ctime']) >= Versions::SETTLING_SECONDS;

        return $isSettled ? "{$path}\0{$stat['ino']} {$stat['size']} {$stat['mtime']} {$stat['ctime']}" : null;
    }

    private function root(): string
    {
        return rtrim($this->disk->path($this->prefix), '/') . '/';
    }
}
