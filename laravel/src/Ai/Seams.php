<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Laravel\Ai\Promptable as LaravelAiPromptable;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use LogicException;
use ReflectionMethod;
use Skillet\Laravel\Sources\AgentTools;
use Skillet\Laravel\Sources\ToolList;
use Skillet\Laravel\Support\Extension;

/** The trait rests on insides of laravel/ai. If they change, a prompt fails rather than going on without Skillet's guards. */
final class Seams
{
    /** Not an Error, which laravel/ai swallows in maxSteps(). */
    public static function ensurePresent(object $agent): void
    {
        $missing = match (false) {
            method_exists(LaravelAiPromptable::class, 'resolveAgentTools') => 'Promptable::resolveAgentTools()',
            property_exists(LaravelAiPromptable::class, 'runtimeTools') => 'Promptable::$runtimeTools',
            default => null,
        };
        if ($missing !== null) {
            throw new LogicException(
                "Skillet's Promptable needs laravel/ai's {$missing}, which the installed version lacks. Upgrade Skillet, or go back to a laravel/ai that has it.",
            );
        }
        // A subclass may have laravel/ai's trait again. This needs no event, which a test may have faked.
        if (self::resolverFile($agent::class) === self::resolverFile(LaravelAiPromptable::class)) {
            self::ensureServed($agent, null);
        }
    }

    /** @param array<mixed>|null $tools Those of a prompt that is about to be sent. With null, laravel/ai gathers them itself. */
    public static function ensureServed(object $agent, ?array $tools): void
    {
        $loaders = ToolList::loaders($tools ?? AgentTools::of($agent));
        $isBypassed = $tools === null
            ? $loaders !== []
            : in_array(LaravelAiLoadSkill::class, array_map(get_class(...), $loaders), strict: true);
        if ($isBypassed && !Extension::fallsBack()) {
            throw new LogicException(sprintf(
                "Agent [%s] uses Skillet's Promptable, but laravel/ai's own loader would serve its skills. Its tools did not come from that trait's resolveAgentTools(): check that no class or other trait replaces it.",
                get_debug_type($agent),
            ));
        }
    }

    private static function resolverFile(string $class): string|false
    {
        return (new ReflectionMethod($class, 'resolveAgentTools'))->getFileName();
    }
}
