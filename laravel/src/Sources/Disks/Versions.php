<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use Illuminate\Filesystem\FilesystemAdapter;
use Illuminate\Support\Arr;
use League\Flysystem\FileAttributes;
use WeakMap;

/** Tells the bytes of a disk's objects apart by their listing alone. Make one just before each listing. */
final class Versions
{
    /** Times are whole seconds, so a second edit can get the stamp of the first until this many have passed. */
    public const int SETTLING_SECONDS = 2;

    /** A file with no ETag is read once more at this age, in case the disk's clock made it look settled too soon. */
    private const int CLOCK_SKEW_SECONDS = 900;

    /** @var WeakMap<FilesystemAdapter, string>|null */
    private static ?WeakMap $identities = null;

    private readonly string $identity;

    private readonly int $now;

    public function __construct(
        private readonly FilesystemAdapter $disk,
    ) {
        $this->identity = self::identify($disk);
        $this->now = time();
    }

    /** Null when the listing could miss a change. */
    public function of(FileAttributes $file): ?string
    {
        $tag = $file->extraMetadata()['ETag'] ?? null;
        $tag = is_string($tag) && $tag !== '' ? $tag : $this->age($file->lastModified());

        return (
            $tag === null
                ? null
                : implode("\0", [$this->identity, $file->path(), $file->fileSize(), $file->lastModified(), $tag])
        );
    }

    private function age(?int $time): ?string
    {
        // FTP lists minutes, in a time zone that it does not name.
        if ($time === null || Arr::get($this->disk->getConfig(), 'driver') === 'ftp') {
            return null;
        }

        return match (true) {
            ($this->now - $time) < self::SETTLING_SECONDS => null,
            ($this->now - $time) < self::CLOCK_SKEW_SECONDS => 'recent',
            default => 'old',
        };
    }

    /** The same in each request, unless the configuration does not say where the files are. */
    private static function identify(FilesystemAdapter $disk): string
    {
        if (Arr::except($disk->getConfig(), ['driver', 'throw', 'report', 'visibility']) !== []) {
            return hash('xxh128', (string) json_encode($disk->getConfig(), JSON_PARTIAL_OUTPUT_ON_ERROR));
        }
        self::$identities ??= new WeakMap();

        return self::$identities[$disk] ??= bin2hex(random_bytes(16));
    }
}
