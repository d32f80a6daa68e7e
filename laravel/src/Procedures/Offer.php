<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Skillet\Laravel\Catalog\RequestState;
use Skillet\Skill;

/** What a RunSkill tool may run at this moment. */
final class Offer
{
    /**
     * @param array<Procedure|Skill|string>|null $listed Null is the registered classes.
     * @return array<array-key, object|string> By name. No class is built yet.
     */
    public static function of(?array $listed): array
    {
        $registry = app(ProcedureRegistry::class);
        $registered = $registry->byName();
        $disabled = array_flip(RequestState::current()->disabled());

        $entries = $listed === null ? $registered : [];
        foreach ($listed ?? [] as $entry) {
            if (is_string($entry) && array_key_exists($entry, $disabled)) {
                continue;
            }
            $entry = match (true) {
                $entry instanceof Skill => new SkillProcedure($entry),
                $entry instanceof Procedure, is_subclass_of($entry, Procedure::class) => $entry,
                default => $registered[$entry] ?? $registry->resolve($entry),
            };
            $entries[$registry->name($entry)] ??= $entry;
        }

        return array_filter(
            array_diff_key($entries, $disabled),
            static fn(object|string $entry): bool => !$entry instanceof SkillProcedure
            || $entry->skill->isModelInvocable(),
        );
    }
}
