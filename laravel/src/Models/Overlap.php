<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Closure;
use Fiber;
use Illuminate\Support\Sleep;

/**
 * Runs blocking jobs in fibers, so that their requests to a model overlap and the driver needs no second, asynchronous form.
 * A job gives way only in handler() and sleep(), so jobs with any other model run in turn.
 */
final class Overlap
{
    private static ?self $current = null;

    /** @var array<int, Fiber> By object id. */
    private array $fibers = [];

    private function __construct(
        private readonly Transfers $transfers,
    ) {}

    /**
     * The first exception ends the run, and drops the jobs that are under way.
     *
     * @param iterable<Closure(): void> $jobs
     */
    public static function run(iterable $jobs, int $limit): void
    {
        $outer = self::$current;
        $overlap = new self(new Transfers());
        self::$current = $overlap;
        try {
            foreach ($jobs as $job) {
                $fiber = new Fiber($job);
                $overlap->fibers[spl_object_id($fiber)] = $fiber;
                $fiber->start();
                $overlap->waitForFewerThan($limit);
            }
            $overlap->waitForFewerThan(1);
        } finally {
            self::$current = $outer;
            $overlap->fibers = [];
        }
    }

    /** For the HTTP client. Outside a job it is null, which is the client's default. */
    public static function handler(): ?Closure
    {
        $overlap = self::ofThisJob();

        return $overlap === null || !extension_loaded('curl') ? null : $overlap->transfers->send(...);
    }

    public static function sleep(int $milliseconds): void
    {
        $overlap = self::ofThisJob();
        $end = hrtime(true) + ($milliseconds * 1_000_000);
        $left = $milliseconds;
        // A transfer that nobody attends to would run into its timeout.
        while ($left > 0 && $overlap !== null && count($overlap->fibers) > 1) {
            Fiber::suspend();
            $left = (int) (($end - hrtime(true)) / 1_000_000);
        }
        if ($left > 0) {
            Sleep::for($left)->milliseconds();
        }
    }

    private static function ofThisJob(): ?self
    {
        return in_array(Fiber::getCurrent(), self::$current->fibers ?? [], strict: true) ? self::$current : null;
    }

    private function waitForFewerThan(int $limit): void
    {
        while (true) {
            $this->fibers = array_filter($this->fibers, static fn(Fiber $fiber): bool => !$fiber->isTerminated());
            if (count($this->fibers) < $limit) {
                return;
            }
            $this->transfers->tick();
            foreach ($this->fibers as $fiber) {
                $fiber->resume();
            }
        }
    }
}
