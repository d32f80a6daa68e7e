<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Laravel\Ai\Contracts\HasSkills;
use Laravel\Ai\Contracts\HasTools;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use Laravel\SerializableClosure\SerializableClosure;
use LogicException;
use ReflectionProperty;

/**
 * A laravel/ai agent's tools, with Skillet's loader in the place of laravel/ai's. It runs no source's closure.
 * laravel/ai's mergeInto() is not used: which class it builds differs between versions.
 *
 * @mago-expect lint:cyclomatic-complexity One branch for each place that a loader may be in.
 */
final class AgentTools
{
    /** @return list<mixed> */
    public static function of(object $agent): array
    {
        $tools = self::declared($agent);
        $skills = SourceList::of($agent instanceof HasSkills ? $agent->skills() : []);
        if ($skills->skills() !== []) {
            $tools = self::merge($tools, $skills, $agent);
        }
        $withTools = self::withTools($agent);
        if ($withTools === null) {
            return $tools;
        }
        /** @var iterable<mixed> $replaced */
        $replaced = $withTools($tools);

        return self::adopt($replaced);
    }

    /** @return list<mixed> Those of tools() alone. */
    public static function declared(object $agent): array
    {
        return $agent instanceof HasTools ? self::adopt($agent->tools()) : [];
    }

    /**
     * @param array<mixed> $tools
     * @return SourceList|null Those of the loader among them.
     */
    public static function sourcesIn(array $tools): ?SourceList
    {
        $loader = ToolList::loaders($tools)[0] ?? null;

        return $loader === null ? null : self::sourcesOf($loader);
    }

    /** What the agent's withTools() was given. */
    public static function withTools(object $agent): ?Closure
    {
        /** @var SerializableClosure|Closure|null $given */
        $given = property_exists($agent, 'runtimeTools')
            ? (new ReflectionProperty($agent, 'runtimeTools'))->getValue($agent)
            : null;

        return $given instanceof SerializableClosure ? $given->getClosure() : $given;
    }

    /**
     * An app's own subclass of laravel/ai's loader has behaviour of its own, so it stays.
     *
     * @param iterable<mixed> $tools
     * @return list<mixed>
     */
    private static function adopt(iterable $tools): array
    {
        return ToolList::replace(
            iterator_to_array($tools, preserve_keys: false),
            LaravelAiLoadSkill::class,
            static fn(LaravelAiLoadSkill $loader): object => $loader::class === LaravelAiLoadSkill::class
                ? app(SkillsTool::class)->serving(self::sourcesOf($loader))
                : $loader,
        );
    }

    /**
     * @param list<mixed> $tools
     * @return list<mixed>
     */
    private static function merge(array $tools, SourceList $skills, object $agent): array
    {
        $first = ToolList::loaders($tools)[0] ?? null;
        if ($first === null) {
            return [...$tools, app(SkillsTool::class)->serving($skills)];
        }
        if (!$first instanceof SkillsTool) {
            throw new LogicException(sprintf(
                "The skills() of agent [%s] would be served by [%s], which is laravel/ai's loader and lacks Skillet's guards. Remove that tool, or use Skillet's LoadSkill in its place.",
                get_debug_type($agent),
                get_debug_type($first),
            ));
        }
        $merged = $first->serving($first->sourceList()->with($skills));

        $swap = static fn(object $loader): object => $loader === $first ? $merged : $loader;

        return ToolList::replace($tools, LaravelAiLoadSkill::class, $swap);
    }

    private static function sourcesOf(LaravelAiLoadSkill $loader): SourceList
    {
        if ($loader instanceof SkillsTool) {
            return $loader->sourceList();
        }
        $sources = property_exists($loader, 'sources')
            ? (new ReflectionProperty($loader, 'sources'))->getValue($loader)
            : null;
        if (!is_iterable($sources)) {
            throw new LogicException(
                "Skillet cannot read the sources of this version of laravel/ai's LoadSkill. Give them to skills().",
            );
        }

        return SourceList::of($sources === [] ? null : $sources);
    }
}
