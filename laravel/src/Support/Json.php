<?php

declare(strict_types=1);

namespace Skillet\Laravel\Support;

final class Json
{
    private const int READABLE = JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE | JSON_PRESERVE_ZERO_FRACTION;

    /** Unescaped, since a model pays for each backslash. */
    public static function encode(mixed $value): string
    {
        return json_encode($value, self::READABLE | JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR);
    }

    /** In ASCII, so that no control character reaches a terminal. */
    public static function forTerminal(mixed $value): string
    {
        return json_encode(
            $value,
            JSON_PRETTY_PRINT | JSON_UNESCAPED_SLASHES | JSON_INVALID_UTF8_SUBSTITUTE | JSON_THROW_ON_ERROR,
        );
    }
}
