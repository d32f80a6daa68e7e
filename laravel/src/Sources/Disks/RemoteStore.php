<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use Illuminate\Filesystem\FilesystemAdapter;
use Illuminate\Support\Arr;
use League\Flysystem\FileAttributes;
use League\Flysystem\StorageAttributes;
use League\Flysystem\Visibility;
use Override;
use Throwable;
use UnexpectedValueException;
use WeakMap;

/** Any disk but the local one, through one deep listing. */
final class RemoteStore extends Store
{
    /** Each put() on another server can spoil one. */
    private const int LISTING_ATTEMPTS = 20;

    /** @var WeakMap<FilesystemAdapter, string>|null */
    private static ?WeakMap $identities = null;

    /** @return list<StoredFile> */
    #[Override]
    public function files(): array
    {
        // Taken first, since a listing may be slow.
        $now = time();
        $listing = $this->listing();
        $disk = $this->identity();
        $files = [];
        foreach ($listing->files as $path => $file) {
            $size = $file->fileSize() ?? $this->driver->fileSize($file->path());
            $tag = Listing::eTag($file) ?? $listing->stamp((string) $path);
            $version = $tag !== null || $this->looksSettled($file, $now)
                ? "{$disk}\0{$file->path()}\0{$size} {$file->lastModified()} {$tag}"
                : null;
            $mayBeFresh = $tag === null && ($listing->latest - (int) $file->lastModified()) < self::SETTLING_SECONDS;
            $files[] = new StoredFile($this, (string) $path, $size, $version, mayBeFresh: $mayBeFresh);
        }

        return $files;
    }

    #[Override]
    public function replace(string $path, string $bytes): void
    {
        // Only S3 is known to show no object before it is whole. Its disk may be public, for the app's images.
        $this->driverName() === 's3' ? $this->driver->write($this->prefix . $path, $bytes, [
                'visibility' => Visibility::PRIVATE,
            ]) : parent::replace($path, $bytes);
        $listing = $this->listing();
        $file = $listing->files[$path] ?? null;
        if ($file !== null && Listing::eTag($file) === null) {
            $this->driver->createDirectory($this->prefix . $listing->newStamp($path));
        }
        $this->unstamp($path, $listing);
    }

    #[Override]
    public function delete(string $path): void
    {
        parent::delete($path);
        $this->unstamp($path, $this->listing());
    }

    /** Another server may be removing the same stamps. One that stays does no harm. */
    private function unstamp(string $path, Listing $listing): void
    {
        foreach ($listing->stampsOf($path) as $stamp) {
            rescue(fn() => $this->deleteFolder($stamp), report: false);
        }
    }

    private function listing(): Listing
    {
        $items = retry(
            self::LISTING_ATTEMPTS,
            fn(): array => $this->driver->listContents(rtrim($this->prefix, '/'), true)->toArray(),
            // Flysystem's local adapter fails so on a folder that goes while it lists.
            when: static fn(Throwable $failure): bool => $failure->getPrevious() instanceof UnexpectedValueException,
        );

        /** @var list<StorageAttributes> $items */
        return new Listing($this->prefix, $items);
    }

    private function looksSettled(FileAttributes $file, int $now): bool
    {
        // FTP lists minutes, in a time zone that it does not name.
        return $this->driverName() !== 'ftp' && ($now - ($file->lastModified() ?? $now)) >= self::SETTLING_SECONDS;
    }

    private function driverName(): mixed
    {
        return $this->disk->getConfig()['driver'] ?? null;
    }

    /** The same in each request, unless the configuration does not say where the files are. */
    private function identity(): string
    {
        if (Arr::except($this->disk->getConfig(), ['driver', 'throw', 'report', 'visibility']) !== []) {
            return hash('xxh128', (string) json_encode($this->disk->getConfig(), JSON_PARTIAL_OUTPUT_ON_ERROR));
        }
        self::$identities ??= new WeakMap();

        return self::$identities[$this->disk] ??= bin2hex(random_bytes(16));
    }
}
