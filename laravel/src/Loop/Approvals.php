<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Illuminate\Cache\ArrayStore;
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
        // The array store serves a test or a command, but each web request would get an empty one.
        $store = Cache::getStore();
        if ($store instanceof NullStore || $store instanceof ArrayStore && !app()->runningInConsole()) {
            throw new LogicException(
                'An approval is spent through the default cache store, which must not be the null store or the array store.',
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
