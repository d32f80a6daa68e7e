<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use Generator;
use League\Flysystem\FileAttributes;
use Override;

/** Any disk but the local one, through one deep listing. */
final class RemoteStore extends Store
{
    /** @return Generator<int, StoredFile> */
    #[Override]
    public function files(): Generator
    {
        $versions = new Versions($this->disk);
        foreach ($this->driver->listContents(rtrim($this->prefix, '/'), true) as $listed) {
            if (!$listed instanceof FileAttributes) {
                continue;
            }
            $key = $listed->path();
            // Older S3 adapters list the whole bucket for the prefix "0".
            if (str_starts_with($key, $this->prefix) && self::isPlain($key)) {
                $size = $listed->fileSize() ?? $this->driver->fileSize($key);

                yield new StoredFile($this, substr($key, strlen($this->prefix)), $size, $versions->of($listed));
            }
        }
    }
}
