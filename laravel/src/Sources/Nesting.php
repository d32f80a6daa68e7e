<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use ArrayAccess;
use Illuminate\Database\Eloquent\Model;
use Illuminate\Support\Arr;
use Illuminate\Support\Collection;
use Skillet\Laravel\Contracts\Source;
use Skillet\SkillCatalog;
use Stringable;

/**
 * Makes one list of lists of sources, however deep. A list and a record may both be an array or a collection, with keys.
 *
 * @mago-expect lint:cyclomatic-complexity Each test tells one shape from another.
 */
final class Nesting
{
    /**
     * For what an app gives as its list, where folders may have keys too.
     *
     * @param iterable<mixed>|object $sources
     * @return list<mixed>
     */
    public static function flattenList(iterable|object $sources): array
    {
        $isList = (is_array($sources) || $sources instanceof Collection) && !self::isRecord($sources);

        return self::flatten($isList ? iterator_to_array($sources, preserve_keys: false) : $sources);
    }

    /** @return list<mixed> */
    public static function flatten(mixed $sources): array
    {
        $flat = [];
        self::gather([$sources], $flat);

        return $flat;
    }

    /**
     * @param iterable<mixed> $sources
     * @param list<mixed> $flat
     */
    private static function gather(iterable $sources, array &$flat): void
    {
        foreach ($sources as $source) {
            $source = $source instanceof SourceList ? $source->skills() : $source;
            if (is_iterable($source) && self::isList($source)) {
                self::gather($source, $flat);
                continue;
            }
            if ($source !== null) {
                $flat[] = $source;
            }
        }
    }

    /** @param iterable<mixed> $value */
    private static function isList(iterable $value): bool
    {
        if (is_array($value) || $value instanceof Collection) {
            return !self::hasFields(is_array($value) ? $value : $value->all());
        }

        return !$value instanceof SkillCatalog && !$value instanceof Source && !self::isRecord($value);
    }

    /** Whether this array or collection is one record, rather than a list of sources, which may be keyed by name. */
    private static function isRecord(mixed $value): bool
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
    private static function hasFields(array $values): bool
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
