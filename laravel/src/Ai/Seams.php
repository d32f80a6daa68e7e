<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Laravel\Ai\Promptable as LaravelAiPromptable;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use LogicException;
use Skillet\Laravel\Sources\AgentTools;
use Skillet\Laravel\Sources\Loaders;

/** The trait rests on insides of laravel/ai. If they change, a prompt fails rather than going on without Skillet's guards. */
final class Seams
{
    /** Not an Error, which laravel/ai swallows in maxSteps(). */
    public static function ensurePresent(): void
    {
        $missing = match (false) {
            method_exists(LaravelAiPromptable::class, 'resolveAgentTools') => 'Promptable::resolveAgentTools()',
            method_exists(LaravelAiPromptable::class, 'isFaked') => 'Promptable::isFaked()',
            property_exists(LaravelAiPromptable::class, 'runtimeTools') => 'Promptable::$runtimeTools',
            default => null,
        };
        if ($missing !== null) {
            throw new LogicException(
                "Skillet's Promptable needs laravel/ai's {$missing}, which the installed version lacks. Upgrade Skillet, or go back to a laravel/ai that has it.",
            );
        }
    }

    /** @param array<mixed>|null $tools Those of a prompt that is about to be sent. With null, laravel/ai gathers them itself. */
    public static function ensureServed(object $agent, ?array $tools): void
    {
        self::ensurePresent();
        $loaders = Loaders::among($tools ?? AgentTools::of($agent));
        $isBypassed = $tools === null
            ? $loaders !== []
            : in_array(LaravelAiLoadSkill::class, array_map(get_class(...), $loaders), strict: true);
        if ($isBypassed) {
            throw new LogicException(sprintf(
                "Agent [%s] uses Skillet's Promptable, but laravel/ai's own loader would serve its skills. Its tools did not come from that trait's resolveAgentTools(): check that no class or other trait replaces it.",
                get_debug_type($agent),
            ));
        }
    }
}
