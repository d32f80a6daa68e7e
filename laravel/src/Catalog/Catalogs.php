<?php

declare(strict_types=1);

namespace Skillet\Laravel\Catalog;

use Illuminate\Support\Arr;
use Illuminate\Support\Facades\Log;
use Skillet\Diagnostic;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\Sources\StoredSkills;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\Support\Settings;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;

/** Builds the extension's objects with the app's settings. */
final class Catalogs
{
    /**
     * With the skills that the config disables. It logs nothing.
     *
     * @throws SkillException When a failure that may pass kept a skill out.
     */
    public static function whole(SourceList $sources, bool $requireDescription = true): SkillCatalog
    {
        Extension::ensure();
        $catalog = self::build($sources->resolve(), $requireDescription);
        if ($catalog->isComplete()) {
            return $catalog;
        }
        $cause = Arr::first(
            $catalog->diagnostics(),
            static fn(Diagnostic $found): bool => $found->code === 'unavailable',
        );
        $failure = new SkillException(trim("Not all skills could be read. {$cause?->path} {$cause?->message}"));
        $failure->diagnostic = $cause;

        throw $failure;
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

    /** @param list<mixed> $resolved */
    private static function build(array $resolved, bool $requireDescription): SkillCatalog
    {
        $depth = Settings::integer('depth', 1);
        $links = Links::configured();
        $folders = array_filter($resolved, is_string(...));
        $confined = array_filter($folders, $links->confine(...));
        // A catalog has one rule for links, so where folders differ, each confined one becomes a catalog of its own.
        $differ = $confined !== [] && count($confined) < count($folders);

        $sources = [];
        foreach ($resolved as $position => $source) {
            if ($source instanceof StoredSkills) {
                array_push($sources, ...$source->skills);
                continue;
            }
            $sources[] = $differ && array_key_exists($position, $confined)
                ? new SkillCatalog([$confined[$position]], $depth, $requireDescription, followLinks: false)
                : $source;
        }

        /** @var list<string|Skill|array{name: string, markdown: string}> $sources The extension checks each one. */
        return new SkillCatalog(
            $sources,
            $depth,
            $requireDescription,
            $confined === [] || $differ ? $links->allowed : false,
        );
    }
}
