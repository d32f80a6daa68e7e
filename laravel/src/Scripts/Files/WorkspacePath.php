<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Files;

use Illuminate\Support\Str;
use InvalidArgumentException;

/**
 * The paths that a workspace can hold.
 *
 * @internal
 */
final class WorkspacePath
{
    public const int MAX_BYTES = 1024;

    public const int MAX_DEPTH = 32;

    /** @return list<string>|null Its folders and its name, or null if it is not such a path. */
    public static function names(string $path): ?array
    {
        $names = array_values(array_diff(explode('/', $path), ['', '.']));
        $staysInside = !str_starts_with($path, '/') && !in_array('..', $names, strict: true);
        $fits = strlen($path) <= self::MAX_BYTES && count($names) <= self::MAX_DEPTH;

        return $names !== [] && $staysInside && $fits && preg_match('~\0|[^/]{256}~', $path) === 0 ? $names : null;
    }

    /** The path in that folder, through nothing but real folders. */
    public static function below(string $folder, string $path): string
    {
        foreach (self::names($path) ?? throw self::refusal($path) as $name) {
            if ((Tree::type($folder) ?? 'dir') !== 'dir') {
                throw new InvalidArgumentException("[{$path}] leads through something that is not a folder.");
            }
            $folder .= "/{$name}";
        }

        return $folder;
    }

    private static function refusal(string $path): InvalidArgumentException
    {
        return new InvalidArgumentException(sprintf(
            '[%s] is not a path in a workspace: it must be relative, with no ".." or NUL, and at most %d bytes, %d levels and 255 bytes a name.',
            addcslashes(Str::limit($path), "\0..\37"),
            self::MAX_BYTES,
            self::MAX_DEPTH,
        ));
    }
}
