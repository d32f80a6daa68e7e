<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use League\Flysystem\UnableToListContents;
use RuntimeException;

/** Tells a folder that is not there from one that cannot be read. */
final class LocalFolder
{
    /**
     * @param string $folder With a trailing slash.
     * @return array<string>
     */
    public static function names(string $folder): array
    {
        $names = self::open($folder);
        if ($names !== null) {
            return $names;
        }
        $parent = rtrim(dirname($folder), '/') . '/';
        if ($parent !== $folder && !in_array(basename($folder), self::names($parent), strict: true)) {
            return [];
        }

        // It may just have been made.
        return self::open($folder) ?? throw self::failure($folder, 'The folder cannot be opened.');
    }

    public static function failure(string $folder, string $reason): UnableToListContents
    {
        return UnableToListContents::atLocation($folder, true, new RuntimeException($reason));
    }

    /** @return array<string>|null */
    private static function open(string $folder): ?array
    {
        // Through the dot, a folder that can be listed but not entered fails too.
        $names = @scandir("{$folder}.", SCANDIR_SORT_NONE); // @mago-expect lint:no-error-control-operator

        return $names === false ? null : array_diff($names, ['.', '..']);
    }
}
