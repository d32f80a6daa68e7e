<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Loop\Message;
use Skillet\Laravel\Support\Json;

/** The JSON of the Chat Completions API. */
final class ChatFormat
{
    public static function encode(ModelRequest $request, string $model): string
    {
        $system = $request->system === '' ? [] : [['role' => 'system', 'content' => $request->system]];
        $body = ['model' => $model, 'messages' => [...$system, ...array_map(self::message(...), $request->messages)]];
        // The API refuses an empty list.
        if ($request->tools !== []) {
            $body['tools'] = array_map(static fn(array $tool): array => ['type' => 'function', 'function' => $tool], $request->tools);
        }

        return Json::encode($body);
    }

    /** @param array<mixed> $body */
    public static function decode(array $body): ?Completion
    {
        $message = data_get($body, 'choices.0.message');
        $finish = self::text(data_get($body, 'choices.0.finish_reason'));
        if (!is_array($message) || $finish === 'error') {
            return null;
        }
        $calls = [];
        foreach (is_array($message['tool_calls'] ?? null) ? $message['tool_calls'] : [] as $call) {
            $id = self::text(data_get($call, 'id'));
            $arguments = data_get($call, 'function.arguments') ?? '';
            $requested = new RequestedCall(
                // Each result has to name one call, and some servers repeat an id.
                array_key_exists($id, $calls) ? '' : $id,
                self::text(data_get($call, 'function.name')),
                is_string($arguments) ? $arguments : Json::encode($arguments),
            );
            $calls[$requested->id] = $requested;
        }

        return new Completion(
            self::text($message['content'] ?? $message['refusal'] ?? null),
            array_values($calls),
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

    /** @return array<string, mixed> */
    private static function message(Message $message): array
    {
        $encoded = ['role' => $message->role, 'content' => $message->content];
        if ($message->callId !== null) {
            $encoded['tool_call_id'] = $message->callId;
        }
        if ($message->calls !== []) {
            $encoded['content'] = $message->content === '' ? null : $message->content;
            $encoded['tool_calls'] = array_map(static fn(RequestedCall $call): array => [
                'id' => $call->id,
                'type' => 'function',
                'function' => ['name' => $call->name, 'arguments' => $call->arguments],
            ], $message->calls);
        }

        return $encoded;
    }

    /** Content is a string, or a list of parts that may each have a text. */
    private static function text(mixed $value): string
    {
        return match (true) {
            is_array($value) => implode('', array_filter(array_column($value, 'text'), is_string(...))),
            is_scalar($value) => (string) $value,
            default => '',
        };
    }
}
