<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Skillet\Laravel\Loop\Message;
use Skillet\Laravel\Support\Json;

/** A request as the Chat Completions API takes it. */
final class ChatEncoder
{
    public static function encode(ModelRequest $request, string $model): string
    {
        $system = $request->system === '' ? [] : [['role' => 'system', 'content' => $request->system]];
        $body = ['model' => $model, 'messages' => [...$system, ...array_map(self::message(...), $request->messages)]];
        // The API refuses an empty list.
        if ($request->tools !== []) {
            $body['tools'] = array_map(static fn(array $tool): array => [
                'type' => 'function',
                'function' => $tool,
            ], $request->tools);
        }

        return Json::encode($body);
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
}
