<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Fiber;

/**
 * An app's tool is not handed its run, yet a run that it starts must count towards that one and heed what it disables.
 * So the run is known for just the length of the call, and only in the call's own fiber.
 */
final class CallingRun
{
    /** @var array<int, RunScope> By fiber. */
    private static array $scopes = [];

    public static function current(): ?RunScope
    {
        return self::$scopes[self::fiber()] ?? null;
    }

    /**
     * @template T
     * @param Closure(): T $call
     * @return T
     */
    public static function during(RunScope $scope, Closure $call): mixed
    {
        $fiber = self::fiber();
        $outer = self::current();
        self::$scopes[$fiber] = $scope;
        try {
            return $call();
        } finally {
            self::$scopes = array_filter([$fiber => $outer] + self::$scopes);
        }
    }

    private static function fiber(): int
    {
        $fiber = Fiber::getCurrent();

        return $fiber === null ? 0 : spl_object_id($fiber);
    }
}
