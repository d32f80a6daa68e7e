<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Support\Arr;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Messages\ModelJson;
use Skillet\Laravel\Messages\RequestedCall;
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
     * A whole reply, or a chunk of a stream.
     *
     * @throws Failure If it is no JSON object, or holds an error.
     */
    public static function parse(string $json, Usage $usage, int $status = 200): stdClass
    {
        $body = ModelJson::decode($json);
        // Gemini puts its error in a list.
        $error = data_get($body, 'error') ?? data_get($body, 'choices.0.error') ?? data_get($body, '0.error');
        if ($error !== null || $status >= 300) {
            $usage->add(data_get($body, 'usage'));

            throw Failure::refused($status, $error, $json);
        }

        return $body instanceof stdClass ? $body : throw Failure::unreadable($json);
    }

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
        $content = self::content($message);
        $calls = array_map(
            static fn(mixed $call): RequestedCall => self::call($call) ?? throw Failure::unreadable($reply),
            Arr::wrap($message->tool_calls ?? null),
        );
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

    /** Of a message, or of a stream's piece of one. */
    public static function content(mixed $message): string
    {
        $content = self::text(data_get($message, 'content'));

        return $content === '' ? self::text(data_get($message, 'refusal')) : $content;
    }

    /** A string, or a list of parts that may each have a text. */
    public static function text(mixed $value): string
    {
        return (
            is_array($value)
                ? implode('', array_filter(Arr::pluck($value, 'text'), is_string(...)))
                : (string) filter_var($value)
        );
    }

    private static function call(mixed $call): ?RequestedCall
    {
        $name = self::text(data_get($call, 'function.name'));
        $arguments = data_get($call, 'function.arguments', '');

        return $name === ''
            ? null
            : new RequestedCall(
                self::text(data_get($call, 'id')),
                $name,
                is_string($arguments) ? $arguments : Json::encode($arguments),
                self::state($call, self::CALL_STATE),
            );
    }

    /** @param list<string> $fields */
    private static function state(mixed $holder, array $fields): ?string
    {
        $state = Arr::whereNotNull(Arr::only((array) $holder, $fields));

        return $state === [] ? null : Json::encode($state);
    }
}
