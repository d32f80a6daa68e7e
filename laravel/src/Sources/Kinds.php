<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Illuminate\Contracts\Database\Query\Builder;
use Illuminate\Contracts\Support\Renderable;
use Illuminate\Database\Eloquent\Model;
use InvalidArgumentException;
use Laravel\Ai\Skills\Skill as AiSkill;
use Laravel\SerializableClosure\SerializableClosure;
use Skillet\Laravel\Contracts\Source;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Stringable;
use Traversable;
use UnitEnum;

/** Every kind of source that an app may give. */
final class Kinds
{
    /** @return string|Skill|SkillCatalog|StoredSkills|array<string, mixed>|Source What the extension takes, or a Source to ask. */
    public static function of(mixed $source): string|Skill|SkillCatalog|StoredSkills|array|Source
    {
        return match (true) {
            is_string($source) => FolderPattern::orFolder($source),
            $source instanceof Skill,
            $source instanceof Source,
            $source instanceof SkillCatalog,
            $source instanceof StoredSkills,
                => $source,
            is_array($source) => Records::fromRow($source),
            $source instanceof Closure => new Deferred($source),
            $source instanceof SerializableClosure => new Deferred($source->getClosure()),
            $source instanceof Builder => new Query($source),
            $source instanceof AiSkill => Records::fromAiSkill($source),
            is_object($source) && self::isRow($source) => Records::fromRow($source),
            $source instanceof Stringable && !$source instanceof Renderable => FolderPattern::orFolder(
                (string) $source,
            ),
            default => throw new InvalidArgumentException(sprintf(
                'A source of type [%s] is not known. Give a folder, a skill, a record, a query, a closure or a %s.',
                get_debug_type($source),
                Source::class,
            )),
        };
    }

    /** Whether it gives the same skills whoever the tenant is. */
    public static function isFixed(mixed $source): bool
    {
        return (
            !is_object($source)
            || $source instanceof Skill
            || $source instanceof SkillCatalog
            || $source instanceof Packages
            || $source instanceof AiSkill
            && is_string($source->description)
        );
    }

    private static function isRow(object $value): bool
    {
        if ($value instanceof Model || $value instanceof Traversable) {
            return true;
        }
        $has = static fn(string $key): bool => (
            array_key_exists($key, get_object_vars($value))
            || data_get($value, $key) !== null
        );

        return !$value instanceof UnitEnum && ($has('name') || $has('markdown'));
    }
}
