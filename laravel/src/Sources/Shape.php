<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use ArrayAccess;
use Illuminate\Database\Eloquent\Model;
use Illuminate\Support\Arr;
use Illuminate\Support\Collection;
use Stringable;

/** Tells a record from a list of sources. Both may be an array or a collection, and both may have keys. */
final class Shape
{
    /** Whether this array or collection is one record, rather than a list of sources, which may be keyed by name. */
    public static function isRecord(mixed $value): bool
    {
        if (!is_array($value) && !$value instanceof ArrayAccess) {
            return false;
        }
        $isField = static fn(string $key): bool => Arr::exists($value, $key) && is_scalar(data_get($value, $key) ?? '');

        return $isField('name') || $isField('markdown');
    }

    /**
     * Text under a name makes a record, however broken: its fields must never be taken for folders.
     *
     * @param array<mixed> $values
     */
    public static function hasFields(array $values): bool
    {
        if (array_is_list($values)) {
            return false;
        }
        foreach ($values as $key => $value) {
            if (is_string($key) && self::holdsText($value)) {
                return true;
            }
        }

        return self::isRecord($values);
    }

    private static function holdsText(mixed $value): bool
    {
        if (is_array($value) || $value instanceof Collection) {
            $values = is_array($value) ? $value : $value->all();

            return !self::hasFields($values) && array_filter($values, self::holdsText(...)) !== [];
        }

        return is_scalar($value) || $value instanceof Stringable && !$value instanceof Model;
    }
}
