<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Support\Arr;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Messages\ModelJson;
use Skillet\Laravel\Support\Json;
use stdClass;

/** An answer of the Chat Completions API, or of a server that is nearly compatible with it. */
final class ChatDecoder
{
    /** DeepSeek and Kimi refuse a history without the first, and OpenRouter one without the second. */
    public const array MESSAGE_STATE = ['reasoning_content', 'reasoning_details'];

    /** It holds Gemini's thought signature. */
    public const array CALL_STATE = ['extra_content'];

    private const array FINISH_REASONS = [
        '' => FinishReason::Stop,
        'stop' => FinishReason::Stop,
        'eos' => FinishReason::Stop,
        'end_turn' => FinishReason::Stop,
        'stop_sequence' => FinishReason::Stop,
        'length' => FinishReason::Length,
        'model_length' => FinishReason::Length,
        'max_tokens' => FinishReason::Length,
        'content_filter' => FinishReason::ContentFilter,
    ];

    /**
     * @param mixed $choice With a message and a finish reason.
     * @param string $reply Quoted if the choice is of no use.
     * @throws Failure
     */
    public static function completion(mixed $choice, Usage $usage, string $reply): Completion
    {
        $message = data_get($choice, 'message');
        $finish = data_get($choice, 'finish_reason') ?? '';
        if (
            !$message instanceof stdClass
            || !ModelJson::isFinite($message)
            || !is_string($finish)
            || $finish === 'error'
        ) {
            throw Failure::unreadable($reply);
        }
        $content = ChatJson::content($message);
        $calls = array_map(self::call(...), ChatJson::objects($message, 'tool_calls'));
        $isMalformed = str_contains($finish, 'MALFORMED_FUNCTION_CALL') && $calls === [] && trim($content) === '';
        if ($isMalformed || $finish === 'insufficient_system_resource') {
            throw Failure::gaveUp($finish);
        }

        return new Completion(
            $content,
            $calls,
            self::FINISH_REASONS[strtolower($finish)] ?? FinishReason::Unknown,
            $usage->input,
            $usage->output,
            $usage->cached,
            self::state($message, self::MESSAGE_STATE),
        );
    }

    private static function call(stdClass $call): RequestedCall
    {
        $name = ChatJson::text($call, 'function.name');
        $arguments = data_get($call, 'function.arguments', '');

        return new RequestedCall(
            ChatJson::text($call, 'id'),
            $name === '' ? throw Failure::unreadable('A tool call has no name.') : $name,
            is_string($arguments) ? $arguments : Json::encode($arguments),
            self::state($call, self::CALL_STATE),
        );
    }

    /** @param list<string> $fields */
    private static function state(stdClass $holder, array $fields): ?string
    {
        $state = Arr::whereNotNull(Arr::only((array) $holder, $fields));

        return $state === [] ? null : Json::encode($state);
    }
}
