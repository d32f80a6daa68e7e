<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

use SensitiveParameter;
use stdClass;

/** JSON that a model or its provider wrote. Objects stay objects, so that `{}` does not come back as `[]`. */
final class ModelJson
{
    /** Decoded, a few megabytes of `[{},{},…]` would pass the usual memory_limit. */
    public const int MAX_VALUES = 100_000;

    /** Null for anything that is not JSON, or holds too many values. */
    public static function decode(#[SensitiveParameter] string $json): mixed
    {
        return strlen($json) > self::MAX_VALUES && self::countValues($json) > self::MAX_VALUES
            ? null
            : json_decode($json, flags: JSON_BIGINT_AS_STRING | JSON_INVALID_UTF8_SUBSTITUTE);
    }

    /** Roughly, and without decoding it. */
    public static function countValues(#[SensitiveParameter] string $json): int
    {
        $structure = preg_replace('/"[^"]*+"/', '', strtr($json, ['\\\\' => '', '\\"' => ''])) ?? $json;

        return substr_count(strtr($structure, '[{', ',,'), ',');
    }

    /** PHP reads a number such as 1e999 as infinity, which JSON cannot hold. */
    public static function isFinite(mixed $value): bool
    {
        return json_encode($value) !== false;
    }

    /** @return array<mixed> */
    public static function toArray(stdClass|array $value): array
    {
        return array_map(
            static fn(mixed $item): mixed => $item instanceof stdClass || is_array($item)
                ? self::toArray($item)
                : $item,
            (array) $value,
        );
    }
}
