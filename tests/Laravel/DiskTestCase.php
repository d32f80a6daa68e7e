<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Support\Facades\Storage;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Sources\Disk;
use Skillet\Tests\Support\Bucket;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Zip;

abstract class DiskTestCase extends TestCase
{
    protected Bucket $bucket;

    public static function kinds(): iterable
    {
        yield 'local' => ['local'];
        yield from self::remoteKinds();
    }

    public static function remoteKinds(): iterable
    {
        yield 'with ETags' => ['etags'];
        yield 'without ETags' => ['times'];
    }

    protected function disk(string $kind, array $tree = []): Disk
    {
        $root = $this->folder->write(Zip::below('disk/t/7', $tree)) . '/disk';
        $this->bucket = new Bucket($root, hasETags: $kind === 'etags');
        Storage::set('files', $kind === 'local' ? Storage::build($root) : $this->bucket->disk());

        return Skills::disk('files', 't/7');
    }

    protected static function md(string $description): string
    {
        return Folder::md("description: {$description}");
    }
}
