<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Illuminate\Cache\NullStore;
use Illuminate\Support\Facades\Cache;
use LogicException;
use Skillet\Laravel\Messages\Pause;

/** Lets only one copy of a paused history decide its calls, whichever process each copy is in. */
final class Approvals
{
    /** Cache::add() is atomic only with a lifetime. This one outlasts any history that still waits. */
    private const int SECONDS = 5 * 365 * 86_400;

    /** False if it was spent already. */
    public static function spend(Pause $pause): bool
    {
        if (Cache::getStore() instanceof NullStore) {
            throw new LogicException(
                'An approval is spent through the default cache store, which must not be the null store.',
            );
        }

        return Cache::add(self::key($pause), true, self::SECONDS);
    }

    /** For a prompt that failed before anything came of the decision. */
    public static function release(Pause $pause): void
    {
        Cache::forget(self::key($pause));
    }

    private static function key(Pause $pause): string
    {
        return "skillet:approval:{$pause->id}";
    }
}
