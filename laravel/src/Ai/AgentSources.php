<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use InvalidArgumentException;
use Laravel\Ai\Contracts\HasTools;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use Laravel\SerializableClosure\SerializableClosure;
use ReflectionProperty;
use Skillet\Laravel\Support\Sources;

/** The sources of a laravel/ai agent, or of any other object with a skills() method. */
final class AgentSources
{
    public static function of(object $agent): Sources
    {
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
    private static function among(iterable $tools): Sources
    {
        foreach ($tools as $tool) {
            if ($tool instanceof LaravelAiLoadSkill) {
                return LoadSkill::sourcesOf($tool);
            }
        }

        return Sources::of([]);
    }
}
