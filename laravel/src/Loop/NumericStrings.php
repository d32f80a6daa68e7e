<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Illuminate\Support\Arr;
use stdClass;

/** Models send "1042" for 1042. The validator's own coercion is no use: it also takes true, null and [1] for numbers. */
final class NumericStrings
{
    /** Past it, a float no longer says which integer was meant. */
    private const int EXACT_FLOATS = 2 ** 53;

    /** @param Closure(mixed, mixed): bool $fits Whether a value fits a schema. */
    public static function convert(mixed $value, mixed $schema, Closure $fits): mixed
    {
        if (!$schema instanceof stdClass) {
            return $value;
        }
        if (is_array($schema->anyOf ?? null)) {
            $forms = array_map(static fn(mixed $branch): mixed => self::convert(
                $value,
                $branch,
                $fits,
            ), $schema->anyOf);

            return Arr::first([$value, ...$forms], static fn(mixed $form): bool => $fits($form, $schema), $value);
        }
        $types = Arr::wrap($schema->type ?? null);

        return match (true) {
            $value instanceof stdClass => (object) Arr::map((array) $value, static fn(
                mixed $item,
                int|string $key,
            ): mixed => self::convert($item, data_get($schema, ['properties', (string) $key]), $fits)),
            // PHP writes an empty object so, in a test's faked call too.
            $value === [] && array_diff($types, ['null']) === ['object'] => new stdClass(),
            is_array($value) => array_map(static fn(mixed $item): mixed => self::convert(
                $item,
                $schema->items ?? null,
                $fits,
            ), $value),
            default => self::scalar($value, $types),
        };
    }

    /** @param array<mixed> $types */
    private static function scalar(mixed $value, array $types): mixed
    {
        if (!is_numeric($value) || is_string($value) && in_array('string', $types, strict: true)) {
            return $value;
        }
        /** @var int|float $number */
        $number = +$value;
        $isWhole = is_int($number) || abs($number) < self::EXACT_FLOATS && floor($number) === $number;

        return match (true) {
            in_array('number', $types, strict: true) && is_finite($number) => $number,
            in_array('integer', $types, strict: true) && $isWhole => (int) $number,
            default => $value,
        };
    }
}
