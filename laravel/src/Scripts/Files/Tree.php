<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Files;

use RuntimeException;

/**
 * Files that a sandbox reads or has left. Nothing here follows a link, and the umask has no say.
 *
 * @internal
 * @mago-expect lint:no-error-control-operator(6) What is missing or unreadable is an answer here.
 */
final class Tree
{
    /** As filetype() names it, and as it is now. Null if there is nothing. */
    public static function type(string $path): ?string
    {
        clearstatcache();
        $type = @filetype($path);

        return $type === false ? null : $type;
    }

    public static function makeFolder(string $path): void
    {
        if (self::type($path) === 'dir') {
            return;
        }
        self::makeFolder(dirname($path));
        if (!@mkdir($path) || !chmod($path, 0o755)) {
            throw new RuntimeException("Could not make the folder [{$path}].");
        }
    }

    /** @param string|resource $bytes */
    public static function write(string $path, mixed $bytes, int $mode): void
    {
        // Never in place, since it may be a link or a pipe.
        self::remove($path);
        self::create($path, $bytes, $mode);
    }

    /** @param string|resource $bytes */
    public static function create(string $path, mixed $bytes, int $mode): void
    {
        self::makeFolder(dirname($path));
        if (file_put_contents($path, $bytes) === false || !chmod($path, $mode)) {
            throw new RuntimeException("Could not write [{$path}].");
        }
    }

    public static function remove(string $path): void
    {
        if (@unlink($path) || self::type($path) !== 'dir') {
            return;
        }
        @chmod($path, 0o700);
        foreach (self::names($path) as $name) {
            self::remove("{$path}/{$name}");
        }
        @rmdir($path);
    }

    /** @return iterable<string> The regular files below the folder, each after the prefix. */
    public static function files(string $folder, string $prefix = ''): iterable
    {
        foreach (self::names($folder) as $name) {
            yield from match (self::type("{$folder}/{$name}")) {
                'file' => ["{$prefix}{$name}"],
                'dir' => self::files("{$folder}/{$name}", "{$prefix}{$name}/"),
                default => [],
            };
        }
    }

    /** @return array<string> */
    public static function names(string $folder): array
    {
        $names = @scandir($folder);

        return $names === false ? [] : array_diff($names, ['.', '..']);
    }
}
