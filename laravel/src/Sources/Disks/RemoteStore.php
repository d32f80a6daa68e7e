<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use Generator;
use Illuminate\Filesystem\FilesystemAdapter;
use Illuminate\Support\Arr;
use League\Flysystem\FileAttributes;
use Override;
use WeakMap;

/** Any disk but the local one, through one deep listing. */
final class RemoteStore extends Store
{
    /** A file with no ETag is read once more at this age, in case the disk's clock made it look settled too soon. */
    private const int CLOCK_SKEW_SECONDS = 900;

    /** @var WeakMap<FilesystemAdapter, string>|null */
    private static ?WeakMap $identities = null;

    /** @return Generator<int, StoredFile> */
    #[Override]
    public function files(): Generator
    {
        $identity = $this->identity();
        $now = time();
        foreach ($this->driver->listContents(rtrim($this->prefix, '/'), true) as $listed) {
            $path = substr($listed->path(), strlen($this->prefix));
            // Older S3 adapters list the whole bucket for the prefix "0".
            if (
                $listed instanceof FileAttributes
                && str_starts_with($listed->path(), $this->prefix)
                && self::isPlain($path)
            ) {
                $stamp = $this->stamp($listed, $now);
                $version = $stamp === null ? null : "{$identity}\0{$listed->path()}\0{$stamp}";

                yield new StoredFile(
                    $this,
                    $path,
                    $listed->fileSize() ?? $this->driver->fileSize($listed->path()),
                    $version,
                );
            }
        }
    }

    /** Null when the listing could miss a change. */
    private function stamp(FileAttributes $file, int $now): ?string
    {
        $time = $file->lastModified();
        $tag = $file->extraMetadata()['ETag'] ?? $file->extraMetadata()['etag'] ?? '';
        if (!is_string($tag) || $tag === '') {
            // FTP lists minutes, in a time zone that it does not name.
            if (
                $time === null
                || ($now - $time) < self::SETTLING_SECONDS
                || ($this->disk->getConfig()['driver'] ?? null) === 'ftp'
            ) {
                return null;
            }
            $tag = ($now - $time) < self::CLOCK_SKEW_SECONDS ? 'recent' : 'old';
        }

        return "{$file->fileSize()} {$time} {$tag}";
    }

    /** The same in each request, unless the configuration does not say where the files are. */
    private function identity(): string
    {
        $config = $this->disk->getConfig();
        if (Arr::except($config, ['driver', 'throw', 'report', 'visibility']) !== []) {
            return hash('xxh128', (string) json_encode($config, JSON_PARTIAL_OUTPUT_ON_ERROR));
        }
        self::$identities ??= new WeakMap();

        return self::$identities[$this->disk] ??= bin2hex(random_bytes(16));
    }
}
