<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Error;
use Laravel\Ai\Contracts\HasSkills;
use Laravel\Ai\Contracts\HasTools;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use Laravel\SerializableClosure\SerializableClosure;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\Catalog\RequestState;

/** A laravel/ai agent's tools, with Skillet's LoadSkill in the place of laravel/ai's. */
final class AgentTools
{
    /** @return list<mixed> */
    public static function forPrompt(object $agent, ?SerializableClosure $withTools, bool $faked): array
    {
        try {
            $tools = self::of($agent, $withTools);
        } catch (Error $error) {
            // Without the extension, a skills() that names Skillet\Skill fails before anything could say why.
            if (str_starts_with($error->getMessage(), 'Class "Skillet\\')) {
                Extension::ensure();
            }
            throw $error;
        }
        RequestState::current()->agentTools[$agent] = StepLimit::outline($tools);

        // A faked model is never shown the catalog, so no closure runs until it calls the tool.
        $tools = array_map(static fn(mixed $tool): mixed => $tool instanceof LoadSkill
            ? $tool->forOnePrompt()
            : $tool, $tools);

        return array_values(array_filter(
            $tools,
            static fn(mixed $tool): bool => $faked || !$tool instanceof LoadSkill || !$tool->isEmpty(),
        ));
    }

    /** @return list<mixed> Runs no source's closure. */
    public static function of(object $agent, ?SerializableClosure $withTools): array
    {
        $tools = self::adopt($agent instanceof HasTools ? $agent->tools() : []);
        if ($agent instanceof HasSkills) {
            $tools = array_values(LoadSkill::mergeInto($tools, $agent));
        }
        if ($withTools === null) {
            return $tools;
        }

        /** @var iterable<mixed> $replaced */
        $replaced = $withTools->getClosure()($tools);

        return self::adopt($replaced);
    }

    /**
     * An app's own subclass of laravel/ai's tool has behaviour of its own, so it stays.
     *
     * @param iterable<mixed> $tools
     * @return list<mixed>
     */
    private static function adopt(iterable $tools): array
    {
        return array_map(
            static fn(mixed $tool): mixed => $tool instanceof LaravelAiLoadSkill
                && $tool::class === LaravelAiLoadSkill::class
                    ? LoadSkill::serving(LoadSkill::sourcesOf($tool))
                    : $tool,
            iterator_to_array($tools, preserve_keys: false),
        );
    }
}
