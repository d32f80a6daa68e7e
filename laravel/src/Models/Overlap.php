<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Closure;
use Fiber;
use GuzzleHttp\Handler\CurlMultiHandler;
use GuzzleHttp\Promise\Is;
use GuzzleHttp\Promise\PromiseInterface;
use Illuminate\Support\Sleep;
use Psr\Http\Message\RequestInterface;
use Throwable;

/**
 * Runs blocking jobs in fibers, so that their requests to a model overlap and the driver needs no second, asynchronous form.
 * A job gives way only in handler() and sleep(), so jobs with any other model run in turn.
 */
final class Overlap
{
    private const int TICK_MICROSECONDS = 20_000;

    private static ?self $current = null;

    /** @var array<int, Fiber> By object id. */
    private array $fibers = [];

    private int $transfers = 0;

    private function __construct(
        private readonly CurlMultiHandler $curl,
    ) {}

    /**
     * The first exception ends the run, and drops the jobs that are under way.
     *
     * @param iterable<Closure(): void> $jobs
     */
    public static function run(iterable $jobs, int $limit): void
    {
        $outer = self::$current;
        $overlap = new self(new CurlMultiHandler(['select_timeout' => self::TICK_MICROSECONDS / 1e6]));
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

        return $overlap === null || !extension_loaded('curl') ? null : $overlap->transfer(...);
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

    /** @param array<string, mixed> $options */
    private function transfer(RequestInterface $request, array $options): PromiseInterface
    {
        $failure = null;
        $progress = $options['progress'] ?? null;
        if (is_callable($progress)) {
            // It is called outside the job, where its exception would end every other job too.
            $options['progress'] = static function (mixed ...$sizes) use ($progress, &$failure): void {
                try {
                    $progress(...$sizes);
                } catch (Throwable $thrown) {
                    $failure ??= $thrown;
                }
            };
        }
        $response = ($this->curl)($request, $options);
        $this->transfers++;
        while ($failure === null && Is::pending($response)) {
            Fiber::suspend();
        }
        $this->transfers--;
        if ($failure !== null) {
            $response->cancel();

            throw $failure;
        }

        return $response;
    }

    private function waitForFewerThan(int $limit): void
    {
        while (true) {
            $this->fibers = array_filter($this->fibers, static fn(Fiber $fiber): bool => !$fiber->isTerminated());
            if (count($this->fibers) < $limit) {
                return;
            }
            $this->transfers > 0 ? $this->curl->tick() : usleep(self::TICK_MICROSECONDS);
            foreach ($this->fibers as $fiber) {
                $fiber->resume();
            }
        }
    }
}
