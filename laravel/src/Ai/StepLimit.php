<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Laravel\Ai\Attributes\MaxSteps;
use Laravel\Ai\Attributes\RepairToolCalls;
use Laravel\Ai\Providers\Tools\ProviderTool;
use ReflectionClass;
use ReflectionMethod;
use Skillet\Laravel\Sources\AgentTools;
use Skillet\Laravel\Sources\ToolList;

/**
 * The step limit of one agent's prompts. laravel/ai asks for it without saying for which, and several streams may be open.
 *
 * @mago-expect lint:cyclomatic-complexity It follows laravel/ai's rules, one branch each.
 */
final class StepLimit
{
    /** To load a skill and read two of its files. */
    private const int SKILL_STEPS = 3;

    /** To run a script, correct the call, and run another. */
    private const int SCRIPT_STEPS = 3;

    /** Prompts that have their tools, and have not asked for their limit yet. */
    private int $waiting = 0;

    /** The most that any of them is due. */
    private int $widest = 0;

    /** Whether one had a loader that was left out as empty. laravel/ai would have counted it. */
    private bool $lostLoader = false;

    /** That of the prompt which is beginning, where its event told. */
    private ?int $exact = null;

    /**
     * @param list<mixed> $declared
     * @param list<mixed> $sent
     */
    public function open(object $agent, array $declared, array $sent): void
    {
        $isAlone = $this->waiting++ === 0;
        $this->widest = max($isAlone ? 0 : $this->widest, self::implicit($agent, $declared));
        $this->lostLoader =
            !$isAlone && $this->lostLoader || count(ToolList::loaders($declared)) > count(ToolList::loaders($sent));
        $this->exact = null;
    }

    /** @param array<mixed>|null $tools */
    public function begin(object $agent, ?array $tools): void
    {
        $lost = $this->lostLoader && ToolList::loaders($tools ?? []) === [] ? [new LoadSkill([])] : [];
        $this->exact = $tools === null ? null : self::implicit($agent, [...$tools, ...$lost]);
    }

    public function take(object $agent): int
    {
        $wasWaiting = $this->waiting > 0;
        $this->waiting -= (int) $wasWaiting;

        // With none waiting, it is a failover or the app that asks, and the agent may have more tools by now.
        return $this->exact ?? max($this->widest, $wasWaiting ? 0 : self::implicit($agent, AgentTools::of($agent)));
    }

    /**
     * A trait's maxSteps() beats both a parent's method and the attribute, so it has to look them up itself.
     *
     * @param class-string $user The class that uses the trait.
     */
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
        $tools = ToolList::flatten($tools);
        $laravelAiDefault = self::laravelAiDefault($agent, $tools);
        /** @var array<class-string> $parents */
        $parents = class_parents($agent);
        foreach ($parents as $class) {
            $limit = self::attribute($class);
            if ($limit !== null) {
                // laravel/ai ignores a parent's attribute, and no agent may get fewer steps than it had there.
                return max($limit, $laravelAiDefault);
            }
        }

        $runsScripts = array_filter($tools, static fn(mixed $tool): bool => $tool instanceof RunScript) !== [];

        return (
            $laravelAiDefault
            + (ToolList::loaders($tools) === [] ? 0 : self::SKILL_STEPS)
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
