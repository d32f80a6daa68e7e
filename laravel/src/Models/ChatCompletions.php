<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Generator;
use Override;
use Skillet\Laravel\Contracts\StreamingModel;
use Skillet\Laravel\Support\Settings;

/** OpenAI-compatible Chat Completions, on Laravel's HTTP client. */
final readonly class ChatCompletions implements StreamingModel
{
    /** @param Provider|null $provider Null for the config's, read anew for each request. */
    public function __construct(
        private ?Provider $provider = null,
    ) {}

    public static function isConfigured(): bool
    {
        return Settings::text('model.url') !== '' && Settings::text('model.name') !== '';
    }

    #[Override]
    public function complete(ModelRequest $request): Completion
    {
        return $this->attempts($request, streams: false)->getReturn();
    }

    #[Override]
    public function stream(ModelRequest $request): Generator
    {
        return $this->attempts($request, streams: true);
    }

    /** @return Generator<int, string, mixed, Completion> It yields only if it streams. */
    private function attempts(ModelRequest $request, bool $streams): Generator
    {
        $provider = ($this->provider ?? Provider::configured())->for($request);
        $provider->check();
        $json = ChatEncoder::encode($request, $provider, $streams);
        $usage = new Usage();

        for ($retry = 0; true; $retry++) {
            $attempt = new Attempt(new Transport($provider), $usage, $streams);
            try {
                $pieces = $attempt->send($json);
                yield from $pieces;

                return $pieces->getReturn();
            } catch (Failure $failure) {
                if (!$failure->repeats || $attempt->hasYielded || $retry >= Settings::integer('model.retries', 2)) {
                    $exception = $failure->toException($provider);
                    $exception->inputTokens = $usage->input;
                    $exception->outputTokens = $usage->output;

                    throw $exception;
                }
            }
            Overlap::sleep(self::millisecondsBefore($retry, $attempt->retryAfter));
        }
    }

    /** Retry-After is a number of seconds or a date. */
    private static function millisecondsBefore(int $retry, string $asked): int
    {
        $date = strtotime($asked);
        $seconds = match (true) {
            is_numeric($asked) => (float) $asked,
            $date !== false => $date - now()->getTimestamp(),
            default => 0.5 * (2 ** $retry),
        };

        return (int) (1000 * max(0, min($seconds, Settings::number('model.max_retry_wait', 30))));
    }
}
