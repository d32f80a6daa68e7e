<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Bubblewrap;

use Skillet\Laravel\Scripts\SandboxException;
use Skillet\Laravel\Support\Settings;

/**
 * The setting scripts.folders.
 *
 * @internal
 */
final class AddedFolders
{
    /** The sandbox has these of its own. */
    private const string OWN = '~^/(|tmp|dev|proc(/.*)?)$~D';

    /** @return array<string, string> Each one's real path, by the path that the config gives. */
    public static function configured(): array
    {
        $folders = [];
        foreach (array_filter(Settings::list('scripts.folders'), is_string(...)) as $folder) {
            $real = str_starts_with($folder, '/') ? AppFiles::real($folder) : null;
            if ($real === null || !is_dir($real) || preg_match(self::OWN, $real) === 1) {
                throw SandboxException::cannotStart(
                    "[{$folder}] in skills.scripts.folders must be the absolute path of a folder that open_basedir allows, and not /, /tmp, /dev or /proc.",
                );
            }
            $folders[rtrim($folder, '/')] = $real;
        }

        return $folders;
    }
}
