<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

/** A listed object. The extension looks at its size and version, and fetches it only when it must. */
final class StoredFile
{
    /**
     * @param string $path Below the prefix.
     * @param int $size Not readonly, like $version, since the binding reads a property as if to write it.
     * @param string|null $version Unique to these bytes, if the listing can tell.
     */
    public function __construct(
        private readonly Store $store,
        public readonly string $path,
        public int $size,
        public ?string $version,
        public readonly bool $isLink = false,
    ) {}

    /** Null when it is gone since the listing. */
    public function fetch(): ?string
    {
        return $this->store->read($this->path);
    }
}
