<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Bubblewrap;

use Skillet\Laravel\Scripts\Changes;
use Skillet\Laravel\Scripts\Files\Tree;
use Skillet\Laravel\Scripts\Files\WorkspacePath;
use Skillet\Laravel\Scripts\Workspace;

/**
 * The sandbox's copy of the workspace, at a moment when nothing in the sandbox runs.
 *
 * @internal
 */
final class Listing
{
    /** @var array<array-key, int> Each file's size. */
    private array $sizes = [];

    /** @var array<array-key, string> Each file's size, inode and times. */
    private array $stamps = [];

    /** @var array<array-key, string> */
    private array $folders = [];

    /** @var list<string> */
    private array $others = [];

    /** Null if there are more entries than that. */
    public static function read(Supervisor $supervisor, int $most): ?self
    {
        $listing = new self();
        while (($record = $supervisor->record()) !== '') {
            if (--$most < 0) {
                return null;
            }
            [$type, $size, $stamp, $path] = explode(' ', $record, 4);
            match (WorkspacePath::names($path) === null ? null : $type) {
                'f' => [$listing->sizes[$path], $listing->stamps[$path]] = [(int) $size, "{$size} {$stamp}"],
                'd' => $listing->folders[$path] = $path,
                default => $listing->others[] = substr($path, 0, WorkspacePath::MAX_BYTES),
            };
        }

        return $listing;
    }

    public function bytes(): int|float
    {
        return array_sum($this->sizes);
    }

    /** Makes the workspace, which is as $before lists it, what this lists. */
    public function applyTo(Workspace $workspace, self $before, Supervisor $supervisor): Changes
    {
        $deleted = self::sorted(array_keys(array_diff_key($before->stamps, $this->stamps)));
        foreach ([...$deleted, ...array_reverse(array_values(array_diff($before->folders, $this->folders)))] as $path) {
            $workspace->delete($path);
        }
        foreach (array_diff($this->folders, $before->folders) as $path) {
            // Another sandbox may have left a link of that name.
            $workspace->delete($path);
            Tree::makeFolder("{$workspace->path()}/{$path}");
        }
        $written = array_intersect_key($this->sizes, array_diff_assoc($this->stamps, $before->stamps));
        $supervisor->fetch($written, $workspace);

        return new Changes(self::sorted(array_keys($written)), $deleted, self::sorted($this->others));
    }

    /**
     * @param list<array-key> $paths
     * @return list<string>
     */
    private static function sorted(array $paths): array
    {
        sort($paths, SORT_STRING);

        return array_map(strval(...), $paths);
    }
}
