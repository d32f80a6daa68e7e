<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Bubblewrap;

use Skillet\Laravel\Scripts\Files\TempFolder;
use Skillet\Laravel\Scripts\Files\Tree;
use Skillet\Skill;

/**
 * A skill's listed files in a folder. Its own folder may hold more, such as .env, and other sources have none.
 *
 * @internal
 */
final class SkillCopy
{
    private const int SECONDS = 3600;

    /** Runs share a copy of the same bytes, since writing many files takes longer than the sandbox. */
    public static function of(Skill $skill): TempFolder
    {
        $hashes = array_map(static fn(array $file): string => $file['sha256'], $skill->manifest());
        $copy = TempFolder::kept(self::key($hashes));
        if ($copy !== null) {
            return $copy;
        }

        $copy = TempFolder::create();
        foreach (array_keys($hashes) as $path) {
            $bytes = $skill->bytes((string) $path);
            // The file may have changed since the manifest.
            $hashes[$path] = hash('sha256', $bytes);
            // Most sources know no modes, and scripts call their neighbours.
            Tree::write("{$copy->path()}/{$path}", $bytes, 0o755);
        }
        $copy->keep(self::key($hashes), self::SECONDS);

        return $copy;
    }

    /** @param array<array-key, string> $hashes */
    private static function key(array $hashes): string
    {
        // With the hour in it, a copy that has expired is never in the way of its successor.
        return serialize([intdiv(time(), self::SECONDS), $hashes]);
    }
}
