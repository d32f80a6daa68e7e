<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Files;

use RuntimeException;

/**
 * The folder that holds this user's workspaces and copies of skills, and keeps other users out.
 *
 * @internal
 * @mago-expect lint:no-error-control-operator(4) Other processes make and remove the same folders.
 */
final class TempRoot
{
    /** The user and group that scripts run as where PHP is root. */
    public const int NOBODY = 65_534;

    private const int SWEEP_SECONDS = 60;

    public static function path(): string
    {
        $user = self::user();
        $root = sys_get_temp_dir() . "/skillet-scripts-{$user}";
        if (@mkdir($root, 0o700) && $user === 0 && @chgrp($root, self::NOBODY)) {
            chmod($root, 0o710);
        }
        // Its name can be guessed, so another user may have made it first.
        if (Tree::type($root) !== 'dir' || fileowner($root) !== $user || ((int) fileperms($root) & 0o067) !== 0) {
            throw new RuntimeException(
                "[{$root}] must be a folder of this user's alone. Remove it, or give PHP a sys_temp_dir that it may write to.",
            );
        }

        return $root;
    }

    /** The id of PHP's user, with or without ext-posix. */
    public static function user(): int
    {
        if (function_exists('posix_geteuid')) {
            return posix_geteuid();
        }
        $file = tmpfile();

        return $file === false ? -1 : fstat($file)['uid'] ?? -1;
    }

    /** Removes what has expired and what a killed process left: whatever is old and not locked. */
    public static function sweep(): void
    {
        $root = self::path();
        $stale = time() - self::SWEEP_SECONDS;
        if (self::changedAt("{$root}/swept") > $stale || !touch("{$root}/swept")) {
            return;
        }
        foreach (Tree::names($root) as $name) {
            $lock = self::changedAt("{$root}/{$name}") < $stale ? @fopen("{$root}/{$name}", 're') : false;
            if ($lock !== false && flock($lock, LOCK_EX | LOCK_NB)) {
                Tree::remove("{$root}/{$name}");
            }
        }
    }

    public static function changedAt(string $path): int
    {
        clearstatcache();

        return (int) @filemtime($path);
    }
}
