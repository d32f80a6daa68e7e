<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Laravel\Ai\Attributes\MaxSteps;
use Laravel\Ai\Attributes\RepairToolCalls;
use Laravel\Ai\Providers\Tools\ProviderTool;
use ReflectionClass;
use ReflectionMethod;
use Skillet\Laravel\Sources\Loaders;

/** A trait's maxSteps() beats both a parent's method and the attribute, so it has to look them up itself. */
final class StepLimit
{
    /** To load a skill and read two of its files. */
    private const int SKILL_STEPS = 3;

    /** To run a script, correct the call, and run another. */
    private const int SCRIPT_STEPS = 3;

    /** @param class-string $user The class that uses the trait. */
    public static function explicit(object $agent, string $user): ?int
    {
        $parent = get_parent_class($user);
        $method = $parent !== false && method_exists($parent, 'maxSteps')
            ? new ReflectionMethod($parent, 'maxSteps')
            : null;
        $isUsable =
            $method !== null
            && $method->isPublic()
            && !$method->isAbstract()
            && $method->getNumberOfRequiredParameters() === 0;
        $inherited = $isUsable ? $method->invoke($agent) : null;

        return is_numeric($inherited) ? (int) $inherited : self::attribute($agent::class);
    }

    /** @param array<mixed> $tools */
    public static function implicit(object $agent, array $tools): int
    {
        $laravelAiDefault = self::laravelAiDefault($agent, Loaders::flatten($tools));
        /** @var array<class-string> $parents */
        $parents = class_parents($agent);
        foreach ($parents as $class) {
            $limit = self::attribute($class);
            if ($limit !== null) {
                // laravel/ai ignores a parent's attribute, and no agent may get fewer steps than it had there.
                return max($limit, $laravelAiDefault);
            }
        }

        $runsScripts = collect(Loaders::flatten($tools))->whereInstanceOf(RunScript::class)->isNotEmpty();

        return (
            $laravelAiDefault
            + (Loaders::among($tools) === [] ? 0 : self::SKILL_STEPS)
            + ($runsScripts ? self::SCRIPT_STEPS : 0)
        );
    }

    /** @param list<mixed> $tools */
    private static function laravelAiDefault(object $agent, array $tools): int
    {
        $steps = min(25, (int) round(1.5 * count($tools)));
        // It counts after dropping the provider's tools that this provider lacks, which may leave none.
        $mayBeNone = array_filter($tools, static fn(mixed $tool): bool => !$tool instanceof ProviderTool) === [];
        $repairs = (new ReflectionClass($agent))->getAttributes(RepairToolCalls::class) !== [];

        return max($steps, $mayBeNone ? 5 : 0) + (int) $repairs;
    }

    /** @param class-string $class */
    private static function attribute(string $class): ?int
    {
        return ((new ReflectionClass($class))->getAttributes(MaxSteps::class)[0] ?? null)?->newInstance()->value;
    }
}
