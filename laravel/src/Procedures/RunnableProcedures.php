<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Skillet\Laravel\Loop\RunScope;
use Skillet\Skill;

/** What a RunSkill tool may run at this moment. */
final class RunnableProcedures
{
    /**
     * @param array<Procedure|Skill|string>|null $listed Null is the registered classes.
     * @return array<array-key, object|string> By name. No class is built yet.
     */
    public static function among(?array $listed, RunScope $scope): array
    {
        $registry = app(ProcedureRegistry::class);
        $registered = $registry->byName();
        $disabled = $scope->disabled();

        $entries = $listed === null ? $registered : [];
        foreach ($listed ?? [] as $entry) {
            $entry = match (true) {
                $entry instanceof Skill => new SkillProcedure($entry),
                $entry instanceof Procedure, is_subclass_of($entry, Procedure::class) => $entry,
                default => $registered[$entry] ?? new SkillProcedure($entry),
            };
            $entries[$registry->name($entry)] ??= $entry;
        }

        return array_filter(array_map(
            static fn(object|string $entry): object|string|null => $entry instanceof SkillProcedure
                ? $entry->offeredAmong($scope->skillSet)
                : $entry,
            array_diff_key($entries, array_flip($disabled->names())),
        ));
    }
}
