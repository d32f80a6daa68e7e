<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Files;

use RuntimeException;

/**
 * A private folder that goes with the object, unless it is kept. Its lock keeps it from being swept while in use.
 *
 * @internal
 * @mago-expect lint:no-error-control-operator(3) Other processes keep, claim and sweep the same folders.
 */
final class TempFolder
{
    /** The process that removes the folder, which a fork of it must not. */
    private int|false $owner = false;

    /** @param resource $lock */
    private function __construct(
        private string $path,
        private readonly mixed $lock,
    ) {
        flock($this->lock, LOCK_SH);
    }

    public static function create(): self
    {
        TempRoot::sweep();
        $path = self::pathFor(random_bytes(16));
        Tree::makeFolder($path);
        $folder = self::open($path) ?? throw new RuntimeException("Could not open [{$path}].");
        $folder->owner = getmypid();

        return $folder;
    }

    /** What keep() kept under this key, until its time is up. */
    public static function kept(string $key): ?self
    {
        $folder = self::open(self::pathFor($key));

        return $folder !== null && TempRoot::changedAt($folder->path) > time() ? $folder : null;
    }

    public function path(): string
    {
        return $this->path;
    }

    /** Lets the folder outlast the object, unless the key is taken. Its time of change then says when it expires. */
    public function keep(string $key, int $seconds): void
    {
        $path = self::pathFor($key);
        if (touch($this->path, time() + $seconds) && @rename($this->path, $path)) {
            [$this->path, $this->owner] = [$path, false];
        }
    }

    /** Makes a kept folder go with this object. Of two that claim it at once, one gets null. */
    public function claim(): ?self
    {
        $path = self::pathFor(random_bytes(16));
        if (!@rename($this->path, $path) || !touch($path)) {
            return null;
        }
        [$this->path, $this->owner] = [$path, getmypid()];

        return $this;
    }

    public function __destruct()
    {
        if ($this->owner === getmypid()) {
            Tree::remove($this->path);
        }
    }

    private static function open(string $path): ?self
    {
        $lock = @fopen($path, 're');

        return $lock === false ? null : new self($path, $lock);
    }

    private static function pathFor(string $key): string
    {
        return TempRoot::path() . '/' . hash('sha256', $key);
    }
}
