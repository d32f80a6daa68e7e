<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Laravel\Ai\Contracts\HasSkills;
use Laravel\Ai\Contracts\HasTools;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use Skillet\Laravel\Sources\AgentTools;

/** An agent's tools where the extension is missing and the app allows it. */
final class Fallback
{
    /** @return list<mixed>|null What laravel/ai's own resolveAgentTools() gives. */
    public static function tools(object $agent): ?array
    {
        $withTools = AgentTools::withTools($agent);
        if ($withTools === null) {
            return null;
        }
        $tools = $agent instanceof HasTools ? iterator_to_array($agent->tools(), preserve_keys: false) : [];
        /** @var iterable<mixed> $replaced */
        $replaced = $withTools($agent instanceof HasSkills ? LaravelAiLoadSkill::mergeInto($tools, $agent) : $tools);

        return iterator_to_array($replaced, preserve_keys: false);
    }
}
