<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Closure;
use Generator;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\StandIn;
use Skillet\Laravel\Stream;
use Skillet\Laravel\Support\Json;
use Skillet\Laravel\TextDelta;
use Skillet\Laravel\ToolCall;
use Symfony\Component\HttpFoundation\StreamedResponse;
use Throwable;

/** A stream as a browser gets it. A tool's result and an exception's message are not the user's business, so neither is sent. */
final class ServerSentEvents
{
    /** @param Closure(): list<ToolCall> $pending */
    public static function response(Stream $stream, Closure $pending): StreamedResponse
    {
        return response()->stream(
            static function () use ($stream, $pending): Generator {
                // PHP would otherwise end the request at the first write after the browser has left, with no history stored.
                $ignored = ignore_user_abort(true);
                try {
                    yield from self::events($stream, $pending);
                } finally {
                    ignore_user_abort((bool) $ignored);
                }
            },
            headers: ['Content-Type' => 'text/event-stream', 'Cache-Control' => 'no-cache'],
        );
    }

    /**
     * @param Closure(): list<ToolCall> $pending
     * @return Generator<int, string>
     */
    private static function events(Stream $stream, Closure $pending): Generator
    {
        try {
            foreach ($stream as $event) {
                yield $event instanceof TextDelta
                    ? self::event('text', ['text' => $event->text])
                    : self::event('tool', ['id' => $event->id, 'name' => $event->name, 'failed' => $event->failed]);
                if (connection_aborted() === 1) {
                    return;
                }
            }
            yield self::event('done', [
                'content' => $stream->result()->content,
                'finish_reason' => $stream->result()->finishReason->value,
                'pending' => array_map(static fn(ToolCall $call): array => [
                    'id' => $call->id,
                    'name' => $call->name,
                    'arguments' => (object) $call->arguments,
                ], $pending()),
            ]);
        } catch (Throwable $failure) {
            $model = app(Model::class);
            if (!$failure instanceof ModelException && $model instanceof StandIn && $model->failsTestOn($failure)) {
                throw $failure;
            }
            report($failure);

            yield self::event('error', ['retryable' => $failure instanceof ModelException && $failure->retryable]);
        }
    }

    /** @param array<string, mixed> $data */
    private static function event(string $name, array $data): string
    {
        return "event: {$name}\ndata: " . Json::encode($data) . "\n\n";
    }
}
