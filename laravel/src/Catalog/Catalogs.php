<?php

declare(strict_types=1);

namespace Skillet\Laravel\Catalog;

use Illuminate\Support\Facades\Log;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\Sources\StoredSkills;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\Support\Settings;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;

/** Builds the extension's objects with the app's settings. */
final class Catalogs
{
    /** With the skills that the config disables. It logs nothing. */
    public static function whole(SourceList $sources, bool $requireDescription = true): SkillCatalog
    {
        Extension::ensure();

        /** @var list<string|Skill|array{name: string, markdown: string}> $resolved The extension checks each one. */
        $resolved = array_merge(...array_map(static fn(mixed $source): array => (
            $source instanceof StoredSkills ? $source->skills : [$source]
        ), $sources->resolve()));

        return new SkillCatalog(
            $resolved,
            Settings::integer('depth', 1),
            $requireDescription,
            Settings::flag('follow_links', true),
        );
    }

    public static function enabled(SourceList $sources): SkillCatalog
    {
        return (new Disabled())->removeFrom(self::logLeftOut(self::whole($sources)));
    }

    /** The extension remembers what it has reported, since no PHP state outlasts a request under FPM. */
    public static function logLeftOut(SkillCatalog $catalog): SkillCatalog
    {
        foreach ($catalog->newlyLeftOut() as $problem) {
            $place = ['code' => $problem->code, 'path' => $problem->path, 'line' => $problem->line];
            Log::warning("Skillet left something out. {$problem->message}", array_filter($place));
        }

        return $catalog;
    }

    public static function tool(SkillCatalog $catalog): LoadSkill
    {
        return new LoadSkill($catalog, Settings::integer('budget', 64_000), Settings::integer('max_bytes', 262_144));
    }
}
