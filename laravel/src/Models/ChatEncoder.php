<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Support\Arr;
use Skillet\Laravel\Messages\Call;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\Messages\ModelJson;
use Skillet\Laravel\Support\Json;
use stdClass;

/** A request as the Chat Completions API takes it. */
final class ChatEncoder
{
    private const array TOOL_OPTIONS = ['tool_choice', 'parallel_tool_calls'];

    /** An option takes the place of a default, and null removes it. None can replace what the loop depends on. */
    public static function encode(ModelRequest $request, Provider $provider, bool $stream): string
    {
        $system = $request->system === '' ? [] : [['role' => 'system', 'content' => $request->system]];
        $fields = [
            'model' => $provider->model,
            'messages' => [...$system, ...array_map(self::message(...), $request->messages)],
            // The API refuses an empty list, and a choice among no tools.
            ...(
                $request->tools === [] ? array_fill_keys(['tools', ...self::TOOL_OPTIONS], null) : self::tools($request)
            ),
            ...($stream ? ['stream' => true] : ['stream' => null, 'stream_options' => null]),
        ];
        // Held to a schema, a model cannot call a tool: llama.cpp then answers without, whatever tool_choice says.
        $canCall = $request->tools !== [] && !$request->mustAnswer;
        $defaults = [
            'stream_options' => ['include_usage' => true],
            'response_format' => $request->schema === null || $canCall
                ? null
                : ['type' => 'json_schema', 'json_schema' => ['name' => 'answer', 'schema' => $request->schema]],
        ];

        return Json::encode(Arr::whereNotNull($fields + $provider->options + $defaults));
    }

    /** @return array<string, mixed> */
    private static function tools(ModelRequest $request): array
    {
        return [
            'tools' => array_map(static fn(array $tool): array => [
                'type' => 'function',
                'function' => $tool,
            ], $request->tools),
            ...($request->mustAnswer ? ['tool_choice' => 'none'] : []),
        ];
    }

    /** @return array<mixed> */
    private static function message(Message $message): array
    {
        $encoded = ['role' => $message->role, 'content' => $message->content];
        if ($message->callId !== null) {
            $encoded['tool_call_id'] = $message->callId;
        }
        if ($message->calls !== []) {
            $encoded['content'] = $message->content === '' ? null : $message->content;
            $encoded['tool_calls'] = array_map(
                static fn(Call $call): array => (
                    [
                        'id' => $call->id,
                        'type' => 'function',
                        'function' => ['name' => self::toolName($call->name), 'arguments' => $call->arguments],
                    ] + self::state($call->providerState, ChatDecoder::CALL_STATE)
                ),
                $message->calls,
            );
        }

        return $encoded + self::state($message->providerState, ChatDecoder::MESSAGE_STATE);
    }

    /** A model may make up a name such as `plugin:skill`, and OpenAI and Bedrock then refuse the history for good. */
    private static function toolName(string $written): string
    {
        return substr((string) preg_replace('/[^A-Za-z0-9_-]|^$/', '_', $written), 0, 64);
    }

    /**
     * The history may come from another Model, whose state means nothing here.
     *
     * @param list<string> $fields
     * @return array<mixed>
     */
    private static function state(?string $json, array $fields): array
    {
        $state = $json === null ? null : ModelJson::decode($json);

        return $state instanceof stdClass ? Arr::only((array) $state, $fields) : [];
    }
}
