<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Fiber;
use GuzzleHttp\Handler\CurlMultiHandler;
use GuzzleHttp\Promise\Is;
use GuzzleHttp\Promise\PromiseInterface;
use Psr\Http\Message\RequestInterface;
use SplQueue;
use Throwable;

/** The HTTP requests of overlapping jobs, on one curl handle. */
final class Transfers
{
    private const int TICK_MICROSECONDS = 20_000;

    private ?CurlMultiHandler $curl = null;

    private int $underWay = 0;

    /**
     * A Guzzle handler, which suspends its fiber until the response is there.
     *
     * @param array<string, mixed> $options
     */
    public function send(RequestInterface $request, array $options): PromiseInterface
    {
        /** @var SplQueue<Throwable> $failures */
        $failures = new SplQueue();
        $progress = $options['progress'] ?? null;
        if (is_callable($progress)) {
            // It is called outside the job, where its exception would end every other job too.
            $options['progress'] = static function (mixed ...$sizes) use ($progress, $failures): void {
                try {
                    $progress(...$sizes);
                } catch (Throwable $thrown) {
                    $failures->enqueue($thrown);
                }
            };
        }
        $this->curl ??= new CurlMultiHandler(['select_timeout' => self::TICK_MICROSECONDS / 1e6]);
        $response = ($this->curl)($request, $options);
        $this->underWay++;
        while ($failures->isEmpty() && Is::pending($response)) {
            Fiber::suspend();
        }
        $this->underWay--;
        if (!$failures->isEmpty()) {
            $response->cancel();

            throw $failures->dequeue();
        }

        return $response;
    }

    /** Waits a moment, or until a transfer has moved on. */
    public function tick(): void
    {
        $this->underWay > 0 ? $this->curl?->tick() : usleep(self::TICK_MICROSECONDS);
    }
}
