<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Procedures\ProcedureRegistry;
use Skillet\Laravel\Sources\SourceList;
use Skillet\SkillCatalog;

/** Checks the setting `disabled`, where a misspelt name leaves its skill on. */
final class DisabledNames
{
    /** @return list<Finding> */
    public static function findings(SkillCatalog $catalog, bool $isDefault): array
    {
        $known = [...$catalog->names(), ...array_keys(app(ProcedureRegistry::class)->byName())];
        $unknown = array_diff((new Disabled())->names(), $known);
        if ($unknown !== [] && !$isDefault) {
            // The setting holds for the whole app, not for one agent.
            $unknown = array_diff($unknown, Catalogs::whole(SourceList::of(null))->names());
        }

        return array_map(
            static fn(string $name): Finding => new Finding(
                'disabled-unknown',
                'warning',
                config_path('skills.php'),
                null,
                "[{$name}] is disabled, but no skill or procedure has that name.",
                'Correct the name or remove it. If only another agent or tenant has it, pass --ignore=disabled-unknown.',
            ),
            array_values($unknown),
        );
    }
}
