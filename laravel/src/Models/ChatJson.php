<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Support\Arr;
use Skillet\Laravel\Messages\ModelJson;
use stdClass;

/** Reads a provider's JSON, in which any field may be missing or of another type. */
final class ChatJson
{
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
        if ($status >= 300 || !in_array(json_encode($error), ['null', 'false', '""', '[]', '{}'], strict: true)) {
            $usage->add(data_get($body, 'usage'));

            throw Failure::refused($status, $error, $json);
        }

        return $body instanceof stdClass ? $body : throw Failure::unreadable($json);
    }

    /**
     * Of a message, or of a stream's piece of one.
     *
     * @throws Failure
     */
    public static function content(mixed $message): string
    {
        if (($message->content ?? null) instanceof stdClass || is_bool($message->content ?? null)) {
            throw Failure::unreadable('Its content is no text.');
        }
        $content = self::text($message, 'content');

        return $content === '' ? self::text($message, 'refusal') : $content;
    }

    /** A string, or a list of parts that may each have a text. */
    public static function text(mixed $holder, string $key): string
    {
        $value = data_get($holder, $key);

        return (
            is_array($value)
                ? implode('', array_filter(Arr::pluck($value, 'text'), is_string(...)))
                : (string) filter_var($value)
        );
    }

    /**
     * @return list<stdClass>
     * @throws Failure
     */
    public static function objects(mixed $holder, string $key): array
    {
        return array_map(static fn(mixed $item): stdClass => $item instanceof stdClass
            ? $item
            : throw Failure::unreadable(
                "{$key} is no list of objects.",
            ), array_values(Arr::wrap(data_get($holder, $key))));
    }
}
