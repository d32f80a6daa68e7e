<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Illuminate\Contracts\Database\Query\Builder;
use Illuminate\Contracts\Support\Renderable;
use Illuminate\Support\Str;
use InvalidArgumentException;
use Laravel\Ai\Skills\Skill as AiSkill;
use Laravel\SerializableClosure\SerializableClosure;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Support\Paths;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Stringable;

/** Every kind of source that an app may give. */
final class Kinds
{
    /**
     * Runs the closures and the queries.
     *
     * @param iterable<mixed> $sources With no list among them.
     * @return list<string|Skill|SkillCatalog|StoredSkills|array<string, mixed>> What the extension takes.
     */
    public static function resolve(iterable $sources): array
    {
        $resolved = [];
        foreach ($sources as $given) {
            $source = self::normalize($given);
            array_push($resolved, ...match (true) {
                is_string($source) => self::folders($source),
                $source instanceof Closure => self::resolve(Nesting::flatten($source())),
                $source instanceof Source => self::resolve(Nesting::flatten($source->skills())),
                // Some relations add to their query in get().
                $source instanceof Builder => self::resolve((clone $source)->get()),
                default => [$source],
            });
        }

        /** @var list<string|Skill|SkillCatalog|StoredSkills|array<string, mixed>> */
        return $resolved;
    }

    /** @return string|Skill|SkillCatalog|StoredSkills|array<string, mixed>|Source|Closure|Builder One form for each kind. */
    public static function normalize(mixed $source): string|Skill|SkillCatalog|StoredSkills|array|Source|Closure|Builder
    {
        return match (true) {
            is_string($source),
            $source instanceof Skill,
            $source instanceof Source,
            $source instanceof SkillCatalog,
            $source instanceof StoredSkills,
            $source instanceof Closure,
            $source instanceof Builder,
                => $source,
            $source instanceof SerializableClosure => $source->getClosure(),
            $source instanceof AiSkill => Records::fromAiSkill($source),
            is_array($source), is_object($source) && Records::isRow($source) => Records::fromRow($source),
            $source instanceof Stringable && !$source instanceof Renderable => (string) $source,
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
        return match (true) {
            // These are rendered for the catalog, where a skill's body and files wait until they are loaded.
            $source instanceof AiSkill => is_string($source->description),
            is_array($source) => array_filter($source, is_object(...)) === [],
            default => !is_object($source)
                || $source instanceof Skill
                || $source instanceof SkillCatalog
                || $source instanceof Packages,
        };
    }

    /**
     * laravel/ai passes a path to glob(). A folder whose own name has wildcards is that folder, and a pattern with no
     * match stays, to be reported as missing.
     *
     * @return list<string>
     */
    private static function folders(string $path): array
    {
        if ($path === '' || str_contains($path, '://')) {
            return [$path];
        }
        $path = Paths::inApp($path);
        if (strpbrk($path, '*?[') === false || str_contains($path, "\0") || Paths::real($path) !== null) {
            return [$path];
        }
        // Tenants' folders are there, and one who is named * must not get them all.
        foreach (Paths::storage() as $storage) {
            if (Paths::isWithin($path, $storage)) {
                return [$path];
            }
        }
        $root = str_starts_with($path, base_path() . '/') ? base_path() : '';
        $matches = Paths::folders($root, rtrim(Str::after($path, $root), '/'));

        return $matches === [] ? [$path] : $matches;
    }
}
