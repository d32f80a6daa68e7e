<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Support\Arr;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Support\Json;

/** An answer of the Chat Completions API, or of a server that is nearly compatible with it. */
final class ChatDecoder
{
    public static function completion(mixed $body): ?Completion
    {
        $message = data_get($body, 'choices.0.message');
        $finish = self::text(data_get($body, 'choices.0.finish_reason'));
        if (!is_array($message) || $finish === 'error') {
            return null;
        }

        return new Completion(
            self::text($message['content'] ?? $message['refusal'] ?? null),
            self::calls(Arr::wrap(data_get($message, 'tool_calls'))),
            FinishReason::tryFrom($finish) ?? FinishReason::Stop,
            (int) self::text(data_get($body, 'usage.prompt_tokens')),
            (int) self::text(data_get($body, 'usage.completion_tokens')),
        );
    }

    public static function error(mixed $body): ?string
    {
        $error = data_get($body, 'error.message') ?? data_get($body, 'error');

        return is_string($error) ? $error : null;
    }

    /**
     * @param array<mixed> $sent
     * @return list<RequestedCall>
     */
    private static function calls(array $sent): array
    {
        $calls = [];
        foreach ($sent as $call) {
            $id = self::text(data_get($call, 'id'));
            $arguments = data_get($call, 'function.arguments', '');
            $requested = new RequestedCall(
                // Each result has to name one call, and some servers repeat an id.
                array_key_exists($id, $calls) ? '' : $id,
                self::text(data_get($call, 'function.name')),
                is_string($arguments) ? $arguments : Json::encode($arguments),
            );
            $calls[$requested->id] = $requested;
        }

        return array_values($calls);
    }

    /** Content is a string, or a list of parts that may each have a text. */
    private static function text(mixed $value): string
    {
        return (
            is_array($value)
                ? implode('', array_filter(Arr::pluck($value, 'text'), is_string(...)))
                : (string) filter_var($value)
        );
    }
}
