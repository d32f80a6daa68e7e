<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

use Illuminate\Filesystem\FilesystemAdapter;
use League\Flysystem\Config;
use League\Flysystem\DecoratedAdapter;
use League\Flysystem\FileAttributes;
use League\Flysystem\Filesystem;
use League\Flysystem\Local\LocalFilesystemAdapter;
use League\Flysystem\UnableToReadFile;
use RuntimeException;

/** A folder that lists and fails as the source of Flysystem's S3 adapter does, and notes each request. */
final class Bucket extends DecoratedAdapter
{
    public array $requests = [];
    public array $extraKeys = [];
    public bool $isDown = false;

    /** The time that it lists for every file, as a disk does whose clock is wrong. */
    public ?int $time = null;

    public function __construct(
        private readonly string $root,
        private readonly bool $hasETags = true,
    ) {
        parent::__construct(new LocalFilesystemAdapter($root));
    }

    public function disk(array $config = []): FilesystemAdapter
    {
        $config += ['driver' => $this->hasETags ? 's3' : 'sftp', 'bucket' => $this->root, 'throw' => false];

        return new FilesystemAdapter(new Filesystem($this), $this, $config);
    }

    /** The requests since the last call. */
    public function drain(): array
    {
        return array_splice($this->requests, 0);
    }

    public function listContents(string $path, bool $deep): iterable
    {
        $this->requests[] = 'list';
        clearstatcache();
        foreach (parent::listContents($path, $deep) as $item) {
            if ($item->isFile()) {
                $tag = $this->hasETags ? ['ETag' => '"' . md5_file("{$this->root}/{$item->path()}") . '"'] : [];

                yield new FileAttributes(
                    $item->path(),
                    $item->fileSize(),
                    null,
                    $this->time ?? $item->lastModified(),
                    null,
                    $tag,
                );
            }
            if ($item->isDir() && !$this->hasETags) {
                yield $item;
            }
        }
        foreach ($this->extraKeys as $key) {
            yield new FileAttributes($key, 1, null, 1, null, ['ETag' => '"1"']);
        }
        // As when a later page of the listing fails.
        if ($this->isDown) {
            throw new RuntimeException('Connection refused.');
        }
    }

    public function read(string $path): string
    {
        $this->requests[] = "read {$path}";

        return $this->isDown ? throw UnableToReadFile::fromLocation($path) : parent::read($path);
    }

    public function write(string $path, string $contents, Config $config): void
    {
        $this->requests[] = "write {$path}";
        parent::write($path, $contents, $config);
    }
}
