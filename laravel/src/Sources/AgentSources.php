<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use InvalidArgumentException;
use Laravel\Ai\Contracts\HasTools;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use Laravel\SerializableClosure\SerializableClosure;
use ReflectionProperty;
use Skillet\Laravel\Ai\AgentTools;
use Skillet\Laravel\Ai\LoadSkill;
use Skillet\Laravel\Contracts\Source;

/** The sources of a laravel/ai agent, or of any other object with a skills() method. */
final class AgentSources
{
    /** @param iterable<mixed>|object|null $given An agent, or what SourceList::of() takes. */
    public static function orList(iterable|object|null $given): SourceList
    {
        $isAgent =
            $given instanceof HasTools || is_object($given) && !is_iterable($given) && method_exists($given, 'skills');

        return $isAgent && !$given instanceof Source ? self::of($given) : SourceList::of($given);
    }

    /** @param object|string|null $agent An agent or its class. Null is the default sources. */
    public static function of(object|string|null $agent): SourceList
    {
        if ($agent === null) {
            return SourceList::of(null);
        }
        $agent = is_string($agent) ? AgentBuilder::build($agent) : $agent;
        if (!method_exists($agent, 'skills') && !$agent instanceof HasTools) {
            throw new InvalidArgumentException(
                '[' . $agent::class . '] is not an agent with skills: it has no skills() method.',
            );
        }
        $withTools = property_exists($agent, 'runtimeTools')
            ? (new ReflectionProperty($agent, 'runtimeTools'))->getValue($agent)
            : null;
        if ($withTools instanceof SerializableClosure) {
            return self::among(AgentTools::of($agent, $withTools));
        }
        /** @var iterable<mixed> $own */
        $own = method_exists($agent, 'skills') ? $agent->skills() : [];

        return self::among($agent instanceof HasTools ? $agent->tools() : [])->with($own);
    }

    /** @param iterable<mixed> $tools */
    private static function among(iterable $tools): SourceList
    {
        foreach ($tools as $tool) {
            if ($tool instanceof LaravelAiLoadSkill) {
                return LoadSkill::sourcesOf($tool);
            }
        }

        return SourceList::of([]);
    }
}
