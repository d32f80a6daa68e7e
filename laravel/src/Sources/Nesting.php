<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Support\Collection;
use Skillet\Laravel\Contracts\Source;
use Skillet\SkillCatalog;

/** Makes one list of lists of sources, however deep. */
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
        $isList = (is_array($sources) || $sources instanceof Collection) && !Shape::isRecord($sources);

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
            return !Shape::hasFields(is_array($value) ? $value : $value->all());
        }

        return !$value instanceof SkillCatalog && !$value instanceof Source && !Shape::isRecord($value);
    }
}
