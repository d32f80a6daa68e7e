<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use Skillet\Laravel\Events\Run;
use Skillet\Laravel\Loop\RunScope;
use Skillet\Laravel\Scripts\Files\TempFolder;
use Skillet\Laravel\Scripts\Files\Tree;
use WeakMap;

/**
 * The workspace of a prompt that the app gave none, shared with the procedures that it runs.
 *
 * @internal
 */
final class PromptWorkspace
{
    /** How long it waits for an approval. */
    private const int PAUSE_SECONDS = 7 * 24 * 3600;

    /** @var WeakMap<Run, Workspace>|null */
    private static ?WeakMap $ofRuns = null;

    public static function of(RunScope $scope): ?Workspace
    {
        $run = $scope->run?->outermost();
        if ($run === null) {
            return null;
        }
        /** @var WeakMap<Run, Workspace> $ofRuns */
        $ofRuns = self::$ofRuns ?? new WeakMap();
        self::$ofRuns = $ofRuns;
        if ($ofRuns->offsetExists($run)) {
            return $ofRuns[$run];
        }

        $key = "paused {$run->id}";
        $folder = TempFolder::claim($key) ?? TempFolder::create();
        $scope->onEnd(self::class, static function (bool $paused) use ($ofRuns, $run, $folder, $key): void {
            $paused ? $folder->keep($key, self::PAUSE_SECONDS) : Tree::remove($folder->path());
            $ofRuns->offsetUnset($run);
        });

        return $ofRuns[$run] = Workspace::in($folder);
    }
}
