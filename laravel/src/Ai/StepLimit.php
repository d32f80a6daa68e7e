<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Laravel\Ai\Attributes\MaxSteps;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use ReflectionClass;
use ReflectionMethod;

/** A trait's maxSteps() beats both a parent's method and the attribute, so it has to look them up itself. */
final class StepLimit
{
    /** To load a skill and read two of its files. */
    private const int SKILL_STEPS = 3;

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

    /**
     * All that implicit() needs to know. Keeping the tools themselves would keep alive the agent that they refer to.
     *
     * @param list<mixed> $tools
     * @return array{count: int, hasSkills: bool}
     */
    public static function outline(array $tools): array
    {
        $loaders = array_filter($tools, static fn(mixed $tool): bool => $tool instanceof LaravelAiLoadSkill);

        return ['count' => count($tools), 'hasSkills' => $loaders !== []];
    }

    /** @param array{count: int, hasSkills: bool} $tools */
    public static function implicit(object $agent, array $tools): int
    {
        $laravelAiDefault = $tools['count'] === 0 ? 5 : min(25, (int) round(1.5 * $tools['count']));
        /** @var array<class-string> $parents */
        $parents = class_parents($agent);
        foreach ($parents as $class) {
            $limit = self::attribute($class);
            if ($limit !== null) {
                // laravel/ai ignores a parent's attribute, and no agent may get fewer steps than it had there.
                return max($limit, $laravelAiDefault);
            }
        }

        return $laravelAiDefault + ($tools['hasSkills'] ? self::SKILL_STEPS : 0);
    }

    /** @param class-string $class */
    private static function attribute(string $class): ?int
    {
        return ((new ReflectionClass($class))->getAttributes(MaxSteps::class)[0] ?? null)?->newInstance()->value;
    }
}
