<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Generator;
use Illuminate\Support\Facades\File;
use Illuminate\Support\Str;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Procedures\ProcedureRegistry;
use Skillet\Laravel\Sources\AgentSources;
use Skillet\Laravel\Sources\Packages;
use Skillet\Laravel\Sources\SourceList;
use Skillet\SkillCatalog;
use Symfony\Component\Finder\SplFileInfo;

/** Checks the setting `disabled`, where a misspelt name leaves its skill on. */
final class DisabledNames
{
    /** @return list<Finding> */
    public static function findings(SkillCatalog $catalog): array
    {
        $unknown = array_diff((new Disabled())->names(), self::namesIn($catalog));
        foreach ($unknown === [] ? [] : self::elsewhere() as $names) {
            // What cannot be built here, such as an agent that needs a tenant, has no names to tell.
            $unknown = array_diff($unknown, rescue($names, [], report: false));
            if ($unknown === []) {
                break;
            }
        }

        return array_map(
            static fn(string $name): Finding => new Finding(
                'disabled-unknown',
                'warning',
                config_path('skills.php'),
                null,
                "[{$name}] is disabled, but no skill or procedure has that name.",
                'Correct the name or remove it. If only a tenant has it, pass --ignore=disabled-unknown.',
            ),
            array_values($unknown),
        );
    }

    /**
     * The setting holds for the whole app, not only for the sources that are being validated.
     *
     * @return Generator<int, callable(): array<array-key>>
     */
    private static function elsewhere(): Generator
    {
        $of = static fn(SourceList $sources): array => self::namesIn(Catalogs::whole($sources));

        yield static fn(): array => array_keys(app(ProcedureRegistry::class)->byName());
        yield static fn(): array => $of(SourceList::of(null));
        foreach (Packages::allInstalled() as $package) {
            yield static fn(): array => $of(SourceList::of($package));
        }
        foreach (self::classesIn('Agents') as $class) {
            yield static fn(): array => $of(AgentSources::of($class));
        }
        foreach (self::classesIn('Procedures') as $class) {
            yield static fn(): array => [app(ProcedureRegistry::class)->make($class)->name()];
        }
    }

    /** @return array<string> */
    private static function classesIn(string $folder): array
    {
        $path = app_path("Ai/{$folder}");

        return array_map(
            static fn(SplFileInfo $file): string => app()->getNamespace()
            . strtr("Ai/{$folder}/" . Str::chopEnd($file->getRelativePathname(), '.php'), '/', '\\'),
            is_dir($path) ? File::allFiles($path) : [],
        );
    }

    /** @return list<string> A broken skill has its name too. */
    private static function namesIn(SkillCatalog $catalog): array
    {
        return [...$catalog->names(), ...$catalog->heldNames()];
    }
}
