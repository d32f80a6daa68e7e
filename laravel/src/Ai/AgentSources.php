<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use InvalidArgumentException;
use Laravel\Ai\Contracts\HasTools;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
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
        /** @var iterable<mixed> $own */
        $own = method_exists($agent, 'skills') ? $agent->skills() : [];

        foreach ($agent instanceof HasTools ? $agent->tools() : [] as $tool) {
            if ($tool instanceof LaravelAiLoadSkill) {
                return LoadSkill::sourcesOf($tool)->with($own);
            }
        }

        return Sources::of([])->with($own);
    }
}
