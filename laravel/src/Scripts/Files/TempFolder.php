<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Files;

use RuntimeException;

/**
 * A private folder that goes with the object, unless it is kept. Its lock keeps it from being swept while in use.
 *
 * @internal
 * @mago-expect lint:no-error-control-operator(2) Other processes keep, claim and sweep the same folders.
 */
final class TempFolder
{
    /** The process that removes the folder, which a fork of it must not. */
    private int|false $owner;

    /** @var resource */
    private $lock;

    private function __construct(
        private string $path,
    ) {
        $lock = fopen($path, 're');
        $this->lock = $lock === false ? throw new RuntimeException("Could not open [{$path}].") : $lock;
        $this->owner = getmypid();
        flock($this->lock, LOCK_SH);
    }

    public static function create(): self
    {
        TempRoot::sweep();
        $path = self::pathFor(random_bytes(16));
        Tree::makeFolder($path);

        return new self($path);
    }

    /** What keep() kept under this key, until its time is up. Of two that claim it at once, one gets null. */
    public static function claim(string $key): ?self
    {
        [$kept, $path] = [self::pathFor($key), self::pathFor(random_bytes(16))];

        return TempRoot::changedAt($kept) > time() && @rename($kept, $path) && touch($path) ? new self($path) : null;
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

    public function __destruct()
    {
        if ($this->owner === getmypid()) {
            Tree::remove($this->path);
        }
    }

    private static function pathFor(string $key): string
    {
        return TempRoot::path() . '/' . hash('sha256', $key);
    }
}
