<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use InvalidArgumentException;
use Override;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Loop\Registry;
use Skillet\Laravel\Support\Settings;
use Skillet\Laravel\Support\Sources;
use Skillet\Laravel\UnavailableException;
use Skillet\Skill;

final class ProcedureRegistry extends Registry
{
    /**
     * A registered procedure, by its name or class, else a configured skill.
     *
     * @param array<object|string> $granted
     */
    public function resolve(string|Skill $skill, array $granted = []): Procedure
    {
        $name = is_string($skill) ? $skill : $skill->name;
        if (in_array($name, Settings::disabled(), strict: true)) {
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
        $catalog = Catalogs::enabled(Sources::of(null));

        return new SkillProcedure($catalog->get($name) ?? throw UnavailableException::unknown('Procedure', $name, [
            ...array_keys($registered),
            ...$catalog->names(),
        ]), $granted);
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
}
