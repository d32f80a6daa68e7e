<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

/** A listed object. The extension looks at its size and version, and fetches it only when it must. */
final readonly class StoredFile
{
    /**
     * @param string $path Below the prefix.
     * @param string|null $version Unique to these bytes, if the listing can tell.
     * @param bool $mayBeFresh The version holds only if the disk's clock is not behind, so the extension checks it once more.
     */
    public function __construct(
        private Store $store,
        public string $path,
        public int $size,
        public ?string $version,
        public bool $isLink = false,
        public bool $mayBeFresh = false,
    ) {}

    /** Null when it is gone since the listing. */
    public function fetch(): ?string
    {
        return $this->store->read($this->path);
    }
}
