<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Contracts\Container\BindingResolutionException;
use Illuminate\Database\Eloquent\Model;
use InvalidArgumentException;
use Laravel\Ai\Contracts\HasTools;
use Skillet\Laravel\Contracts\Source;

/**
 * The sources of a laravel/ai agent, or of any other object with a skills() method.
 *
 * @mago-expect lint:cyclomatic-complexity One branch for each way to give an agent.
 */
final class AgentSources
{
    /** @param iterable<mixed>|object|null $given An agent, its tool, or what SourceList::of() takes. */
    public static function orList(iterable|object|null $given): SourceList
    {
        if ($given instanceof SkillsTool) {
            return $given->sourceList();
        }
        $isAgent = is_object($given) && !is_iterable($given) && !$given instanceof Source && self::isAgent($given);

        return $isAgent ? self::of($given) : SourceList::of($given);
    }

    /** @param object|string|null $agent An agent or its class. Null is the default sources. */
    public static function of(object|string|null $agent): SourceList
    {
        if ($agent === null) {
            return SourceList::of(null);
        }
        $agent = is_string($agent) ? self::build($agent) : $agent;
        if (!self::isAgent($agent)) {
            throw new InvalidArgumentException(
                '[' . $agent::class . '] is not an agent with skills: it has no skills() method.',
            );
        }
        if (AgentTools::withTools($agent) !== null) {
            return AgentTools::sourcesIn(AgentTools::of($agent)) ?? SourceList::of([]);
        }
        /** @var iterable<mixed>|object|null $own */
        $own = method_exists($agent, 'skills') ? $agent->skills() : null;

        return (AgentTools::sourcesIn(AgentTools::declared($agent)) ?? SourceList::of([]))->with($own ?? []);
    }

    /** The agent that a command or a route names. */
    public static function build(string $name): object
    {
        $name = ltrim(str_replace('/', '\\', $name), '\\');
        $class = class_exists($name) || app()->bound($name) ? $name : app()->getNamespace() . "Ai\\Agents\\{$name}";
        if (!class_exists($class) && !app()->bound($class)) {
            throw new InvalidArgumentException(
                "There is no class [{$name}] or [{$class}]. Quote the name, or write it with slashes.",
            );
        }

        // The container would hand over an empty model, and the command would show the skills of no real tenant.
        $container = clone app();
        $container->resolving(Model::class, static function (Model $model) use ($class): void {
            if (!app()->bound($model::class)) {
                throw self::unbound($class, 'It needs a [' . $model::class . '], and none is bound.');
            }
        });

        try {
            return $container->make($class);
        } catch (BindingResolutionException $failure) {
            throw self::unbound($class, rtrim($failure->getMessage(), '.') . '.');
        }
    }

    private static function isAgent(object $given): bool
    {
        return (
            $given instanceof HasTools
            || in_array('skills', get_class_methods($given), strict: true)
            || AgentTools::withTools($given) !== null
        );
    }

    private static function unbound(string $class, string $cause): InvalidArgumentException
    {
        return new InvalidArgumentException(
            "Agent [{$class}] cannot be built. {$cause} Bind it, or the agent itself, in a service provider.",
        );
    }
}
