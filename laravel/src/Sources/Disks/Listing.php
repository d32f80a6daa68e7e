<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use League\Flysystem\FileAttributes;
use League\Flysystem\StorageAttributes;

/**
 * What a remote disk lists below a prefix.
 *
 * Size and time cannot tell two writes in one second apart. So where there are no ETags, each put() leaves a stamp: an
 * empty folder named for the object's path, its size and time, and a random token.
 */
final class Listing
{
    private const string STAMP = '/^\.skillet-([0-9a-f]{16})-/';

    /** @var array<array-key, FileAttributes> By their path below the prefix. */
    public array $files = [];

    /** The disk's own clock is at least here. */
    public int $latest = 0;

    /** @var array<array-key, list<string>> By the hash of their object's path. */
    private array $stamps = [];

    /** @param list<StorageAttributes> $items */
    public function __construct(string $prefix, array $items)
    {
        foreach ($items as $item) {
            // Older S3 adapters list the whole bucket for the prefix "0".
            $path = str_starts_with($item->path(), $prefix) ? substr($item->path(), strlen($prefix)) : '';
            $match = [];
            if ($item instanceof FileAttributes && Store::isPlain($path)) {
                $this->files[$path] = $item;
                $this->latest = max($this->latest, (int) $item->lastModified());
            }
            if ($item->isDir() && preg_match(self::STAMP, $path, $match) === 1 && Store::isPlain($path)) {
                $this->stamps[$match[1]][] = $path;
            }
        }
    }

    public static function eTag(FileAttributes $file): ?string
    {
        $tag = $file->extraMetadata()['ETag'] ?? $file->extraMetadata()['etag'] ?? null;

        return is_string($tag) && $tag !== '' ? $tag : null;
    }

    public function newStamp(string $path): string
    {
        return $this->stem($path) . bin2hex(random_bytes(8));
    }

    /** Null unless put() wrote the object as it is now. Writers that overlap leave a stamp each, and all count. */
    public function stamp(string $path): ?string
    {
        $stamps = implode(' ', $this->stampsOf($path));

        return $stamps !== '' && str_contains($stamps, $this->stem($path)) ? $stamps : null;
    }

    /** @return list<string> */
    public function stampsOf(string $path): array
    {
        return $this->stamps[hash('xxh3', $path)] ?? [];
    }

    private function stem(string $path): string
    {
        $file = $this->files[$path];

        return '.skillet-' . hash('xxh3', $path) . "-{$file->fileSize()}-{$file->lastModified()}-";
    }
}
