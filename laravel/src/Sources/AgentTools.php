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
 */
final class AgentTools
{
    /** @return list<mixed> */
    public static function of(object $agent): array
    {
        $tools = self::declared($agent);
        $skills = $agent instanceof HasSkills ? SourceList::of($agent->skills()) : SourceList::of([]);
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
        return Loaders::replace(
            iterator_to_array($tools, preserve_keys: false),
            LaravelAiLoadSkill::class,
            static fn(LaravelAiLoadSkill $loader): object => $loader::class === LaravelAiLoadSkill::class
                ? app(SkillsTool::class)->serving(Loaders::sourcesOf($loader))
                : $loader,
        );
    }

    /**
     * @param list<mixed> $tools
     * @return list<mixed>
     */
    private static function merge(array $tools, SourceList $skills, object $agent): array
    {
        $first = Loaders::among($tools)[0] ?? null;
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

        return Loaders::replace($tools, LaravelAiLoadSkill::class, static fn(object $loader): object => $loader
            === $first
                ? $merged
                : $loader);
    }
}
