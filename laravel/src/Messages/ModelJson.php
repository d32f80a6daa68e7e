<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

use SensitiveParameter;
use stdClass;

/** JSON that a model or its provider wrote. Objects stay objects, so that `{}` does not come back as `[]`. */
final class ModelJson
{
    /** Decoded, a few megabytes of `[{},{},…]` would pass the usual memory_limit. */
    private const int MAX_VALUES = 100_000;

    /** Null for anything that is not JSON, or holds too many values. */
    public static function decode(#[SensitiveParameter] string $json): mixed
    {
        if (strlen($json) > self::MAX_VALUES) {
            $structure = preg_replace('/"[^"]*+"/', '', strtr($json, ['\\\\' => '', '\\"' => ''])) ?? $json;
            if (substr_count(strtr($structure, '[{', ',,'), ',') > self::MAX_VALUES) {
                return null;
            }
        }

        return json_decode($json, flags: JSON_BIGINT_AS_STRING | JSON_INVALID_UTF8_SUBSTITUTE);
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
