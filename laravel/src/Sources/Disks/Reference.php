<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use Illuminate\Contracts\Filesystem\Filesystem;
use Illuminate\Filesystem\FilesystemAdapter;
use Illuminate\Support\Facades\Storage;
use InvalidArgumentException;
use LogicException;

/** Which disk is meant. A name is looked up at each use, since an app may point it elsewhere for each tenant. */
final readonly class Reference
{
    /** @param string|Filesystem|array<mixed> $disk A name, a disk, or the configuration of one. */
    public function __construct(
        private string|Filesystem|array $disk,
    ) {}

    public function label(): string
    {
        return is_string($this->disk) ? $this->disk : 'disk';
    }

    public function resolve(): FilesystemAdapter
    {
        $disk = match (true) {
            is_string($this->disk) => Storage::disk($this->disk),
            is_array($this->disk) => Storage::build($this->disk),
            default => $this->disk,
        };

        // Through Laravel's contract alone, a failure can look like an empty disk.
        return $disk instanceof FilesystemAdapter
            ? $disk
            : throw new InvalidArgumentException(
                'Skills need a disk that is built on Flysystem, not ' . $disk::class . '.',
            );
    }

    /**
     * What a queue can hold. No configuration but a local one goes there, since it may have secrets.
     *
     * @return string|array<mixed>
     */
    public function portable(): string|array
    {
        if (!$this->disk instanceof Filesystem) {
            return $this->disk;
        }
        $disk = $this->resolve();
        $config = $disk->getConfig();
        if (LocalStore::takes($disk)) {
            return ['driver' => 'local', ...$config];
        }
        foreach (array_keys(config()->array('filesystems.disks', [])) as $name) {
            if (rescue(static fn(): Filesystem => Storage::disk((string) $name), report: false) === $disk) {
                return (string) $name;
            }
        }

        throw new LogicException(
            'Skills::disk() was given a disk that has no name, so it cannot be serialized. Name it in config/filesystems.php, or build it inside a closure.',
        );
    }
}
