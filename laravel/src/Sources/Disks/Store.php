<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use Illuminate\Filesystem\FilesystemAdapter;
use InvalidArgumentException;
use League\Flysystem\FilesystemException;
use League\Flysystem\FilesystemOperator;
use Skillet\Laravel\Support\Settings;

/** The objects below a prefix. It talks to Flysystem itself, which throws whatever the disk's `throw` setting says. */
abstract class Store
{
    /** Times are whole seconds, so a second edit can get the time of the first until this many have passed. */
    protected const int SETTLING_SECONDS = 2;

    protected readonly FilesystemOperator $driver;

    /**
     * @param string $prefix Empty, or with a trailing slash.
     * @param int $depth How many levels are searched for skills.
     */
    final protected function __construct(
        protected readonly FilesystemAdapter $disk,
        protected readonly string $prefix,
        public readonly int $depth,
    ) {
        $this->driver = $disk->getDriver();
    }

    /** @return list<StoredFile> */
    abstract public function files(): array;

    public static function of(FilesystemAdapter $disk, string $prefix): self
    {
        $prefix = $prefix === '' ? '' : "{$prefix}/";
        $depth = Settings::integer('depth', 1);

        return LocalStore::takes($disk)
            ? new LocalStore($disk, $prefix, $depth)
            : new RemoteStore($disk, $prefix, $depth);
    }

    /** Without slashes at its ends. A prefix often holds a tenant's name, so `..` is refused rather than resolved. */
    public static function prefix(string $given): string
    {
        $prefix = implode('/', array_diff(explode('/', strtr($given, '\\', '/')), ['', '.']));
        if ($prefix !== '' && !self::isPlain($prefix)) {
            throw new InvalidArgumentException("A disk's prefix may hold no .. and no control character.");
        }

        return $prefix;
    }

    /** Null when it has been deleted since it was listed. */
    public function read(string $path): ?string
    {
        try {
            return $this->driver->read($this->prefix . $path);
        } catch (FilesystemException $failure) {
            // A listing tells a missing object from a disk that is down, which fileExists() does not on every adapter.
            foreach ($this->files() as $file) {
                if ($file->path === $path) {
                    throw $failure;
                }
            }

            return null;
        }
    }

    /** A reader gets the old bytes or the new. */
    public function replace(string $path, string $bytes): void
    {
        $temporary = $this->prefix . '.skillet-' . bin2hex(random_bytes(8));
        try {
            $this->driver->write($temporary, $bytes);
            $this->driver->move($temporary, $this->prefix . $path);
        } catch (FilesystemException $failure) {
            rescue(fn() => $this->driver->delete($temporary), report: false);

            throw $failure;
        }
    }

    public function delete(string $path): void
    {
        $this->driver->delete($this->prefix . $path);
    }

    public function deleteFolder(string $path): void
    {
        $this->driver->deleteDirectory($this->prefix . $path);
    }

    /** Whether Flysystem takes the path as it stands. It would read the key a/../../b from outside the prefix. */
    public static function isPlain(string $path): bool
    {
        return preg_match('~[\p{C}\\\\]|(?:^|/)\.{0,2}(?:/|$)~Du', $path) === 0;
    }
}
