<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

use Closure;
use Throwable;

trait AssertsFailures
{
    /** Returns what was thrown, so that a test can go on. */
    protected static function assertFails(string $class, string $message, Closure $work): Throwable
    {
        try {
            $work();
        } catch (Throwable $thrown) {
            self::assertInstanceOf($class, $thrown, (string) $thrown);
            self::assertStringContainsString($message, $thrown->getMessage());

            return $thrown;
        }
        self::fail("No {$class} was thrown.");
    }
}
