<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Http\Client\RequestException;
use Illuminate\Http\Client\Response;
use Skillet\Laravel\Support\Settings;
use Throwable;

/** Which failures are tried again, and when. */
final class Retries
{
    public static function isTransient(Response $response): bool
    {
        $isOutOfCredit = $response->json('error.code') === 'insufficient_quota';

        return $response->tooManyRequests() && !$isOutOfCredit || $response->serverError();
    }

    /** A request that timed out may still be running, and be paid for, so only the app repeats it. */
    public static function shouldRetry(?Throwable $failure): bool
    {
        return $failure instanceof RequestException && self::isTransient($failure->response);
    }

    /** Retry-After is a number of seconds or a date. */
    public static function milliseconds(int $attempt, Throwable $failure): int
    {
        $asked = $failure instanceof RequestException ? $failure->response->header('Retry-After') : '';
        $date = strtotime($asked);
        $seconds = match (true) {
            is_numeric($asked) => (float) $asked,
            $date !== false => $date - now()->getTimestamp(),
            default => 0.5 * (2 ** ($attempt - 1)),
        };

        return (int) (1000 * max(0, min($seconds, Settings::number('model.max_retry_wait', 30))));
    }
}
