<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use InvalidArgumentException;
use Laravel\Ai\Contracts\HasTools;
use Skillet\Laravel\Contracts\Source;

/** The sources of a laravel/ai agent, or of any other object with a skills() method. */
final class AgentSources
{
    /** @param iterable<mixed>|object|null $given An agent, or what SourceList::of() takes. */
    public static function orList(iterable|object|null $given): SourceList
    {
        $isAgent = is_object($given) && !is_iterable($given) && !$given instanceof Source && self::isAgent($given);

        return $isAgent ? self::of($given) : SourceList::of($given);
    }

    /** @param object|string|null $agent An agent or its class. Null is the default sources. */
    public static function of(object|string|null $agent): SourceList
    {
        if ($agent === null) {
            return SourceList::of(null);
        }
        $agent = is_string($agent) ? AgentBuilder::build($agent) : $agent;
        if (!self::isAgent($agent)) {
            throw new InvalidArgumentException(
                '[' . $agent::class . '] is not an agent with skills: it has no skills() method.',
            );
        }
        if (AgentTools::withTools($agent) !== null) {
            return self::among(AgentTools::of($agent));
        }
        /** @var iterable<mixed>|object|null $own */
        $own = method_exists($agent, 'skills') ? $agent->skills() : null;

        return self::among(AgentTools::declared($agent))->with($own ?? []);
    }

    private static function isAgent(object $given): bool
    {
        return $given instanceof HasTools || method_exists($given, 'skills') || AgentTools::withTools($given) !== null;
    }

    /** @param list<mixed> $tools */
    private static function among(array $tools): SourceList
    {
        $loader = Loaders::among($tools)[0] ?? null;

        return $loader === null ? SourceList::of([]) : Loaders::sourcesOf($loader);
    }
}
