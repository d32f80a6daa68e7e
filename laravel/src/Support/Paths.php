<?php

declare(strict_types=1);

namespace Skillet\Laravel\Support;

use SplFileInfo;

final class Paths
{
    /** Unlike realpath(), it raises no warning outside open_basedir, which the extension reports better. */
    public static function real(string $path): ?string
    {
        $real = $path === '' || str_contains($path, "\0") ? false : (new SplFileInfo($path))->getRealPath();

        return $real === false ? null : $real;
    }

    /** A relative path starts at the app's root, since the working directory differs between artisan and a web server. */
    public static function inApp(string $path): string
    {
        return str_starts_with($path, '/') ? $path : base_path($path);
    }

    /**
     * A tenancy package may point storage_path() at one tenant's part of storage/.
     *
     * @return list<string>
     */
    public static function storage(): array
    {
        return array_values(array_unique([storage_path(), base_path('storage')]));
    }

    /** The folder that a path to a SKILL.md means. Any other path stays. */
    public static function skillFolder(string $path): string
    {
        return strcasecmp(basename($path), 'SKILL.md') === 0 ? dirname($path) : $path;
    }

    public static function isWithin(string $path, string $folder): bool
    {
        return str_starts_with("{$path}/", rtrim($folder, '/') . '/');
    }

    /** @return list<string> The folders that match $root . $pattern, where only $pattern has wildcards. */
    public static function folders(string $root, string $pattern): array
    {
        $found = glob(addcslashes($root, '\\*?[') . $pattern, GLOB_ONLYDIR);

        return $found === false ? [] : $found;
    }
}
