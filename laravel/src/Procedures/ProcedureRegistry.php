<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use InvalidArgumentException;
use Override;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Loop\Registry;
use Skillet\Laravel\Loop\SkillSet;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\UnavailableException;
use Skillet\Skill;
use Skillet\SkillCatalog;

final class ProcedureRegistry extends Registry
{
    /**
     * A registered procedure, by its name or class, else a skill.
     *
     * @param array<object|string> $granted
     */
    public function resolve(string|Skill $skill, array $granted = []): Procedure
    {
        $name = is_string($skill) ? $skill : $skill->name;
        if ((new Disabled())->has($name)) {
            throw UnavailableException::disabled($name);
        }
        if ($skill instanceof Skill) {
            return new SkillProcedure($skill, $granted);
        }
        $registered = $this->byName();
        if (
            array_key_exists($name, $registered)
            || in_array($name, array_filter($registered, is_string(...)), strict: true)
        ) {
            return $this->make($registered[$name] ?? $name);
        }
        Extension::ensure();

        return new SkillProcedure($name, $granted);
    }

    /** A conversation's own skill, else the default sources'. Null for one that is broken. */
    public function skillNamed(string $name, ?SkillSet $skills): ?Skill
    {
        $own = $skills?->whole();
        $skill = $own?->get($name);
        if ($skill !== null) {
            return $skill;
        }
        $defaults = Catalogs::enabled(SourceList::of(null));
        $catalog = $own === null ? $defaults : new SkillCatalog([$own, $defaults]);

        if ($catalog->has($name) || self::isHeld($name, $catalog)) {
            return $catalog->get($name);
        }

        throw UnavailableException::unknown('Procedure', $name, [
            ...array_keys($this->byName()),
            ...($skills->disabled ?? new Disabled())->removeFrom($catalog)->names(),
        ]);
    }

    public function make(object|string $entry): Procedure
    {
        $procedure = $this->build($entry);

        return $procedure instanceof Procedure
            ? $procedure
            : throw new InvalidArgumentException(
                '[' . get_debug_type($procedure) . '] must extend ' . Procedure::class . '.',
            );
    }

    #[Override]
    protected function nameOf(object $instance): string
    {
        return $this->make($instance)->name();
    }

    #[Override]
    protected function configKey(): string
    {
        return 'procedures';
    }

    /** A broken skill shows only in that no later one gets its name. */
    private static function isHeld(string $name, SkillCatalog $catalog): bool
    {
        $later = ['name' => $name, 'markdown' => 'Any.'];

        return (
            (new SkillCatalog([$later], requireDescription: false))->has($name)
            && !(new SkillCatalog([$catalog, $later], requireDescription: false))->has($name)
        );
    }
}
