<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Models\ChatCompletions;
use Skillet\Laravel\Scripts\Runner;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\Support\Settings;
use Skillet\SkillCatalog;
use Throwable;

/** The section in `artisan about`, which has to work when nothing else does. */
final class About
{
    /** @return array<string, string> */
    public function __invoke(): array
    {
        $version = Extension::version() ?? 'not loaded';
        $folders = array_map(Terminal::path(...), array_filter(Settings::list('paths'), is_string(...)));

        return array_map(Terminal::escape(...), [
            'Extension' => Extension::isUsable() ? $version : "{$version}, needs " . Extension::SERIES . '.x',
            'Folders' => $folders === [] ? 'none' : implode(', ', $folders),
            'Skills' => $this->skills(),
            'Cache' => $this->cache(),
            'Scripts' => app(Runner::class)->status(),
            'Model' => ChatCompletions::isConfigured() ? Settings::text('model.name') : 'not configured',
        ]);
    }

    /** Of this process, which has just built the default catalog. A worker's fills in the same way. */
    private function cache(): string
    {
        if (!Extension::isUsable()) {
            return 'none';
        }
        $status = SkillCatalog::cacheStatus();
        $size = static fn(int $bytes): string => number_format($bytes / 1_048_576, 1) . ' MiB';

        return match (true) {
            $status['limit'] === 0 => 'off, since skillet.cache_size is 0',
            $status['evictions'] > 0 => "past its {$size(
                $status['limit'],
            )}, so prompts are slower: raise skillet.cache_size",
            default => "{$size($status['bytes'])} of {$size($status['limit'])}",
        };
    }

    private function skills(): string
    {
        if (Extension::fallsBack()) {
            return 'left to laravel/ai';
        }
        try {
            $catalog = Catalogs::whole(SourceList::of(null));
            // The index counts toward the cache's size.
            $catalog->search('skill');
            $problems = count($catalog->diagnostics());

            return (
                count((new Disabled())->removeFrom($catalog))
                . ($problems === 0 ? '' : ", {$problems} to look at in skills:list")
            );
        } catch (Throwable) {
            return 'unavailable, run skills:list to see why';
        }
    }
}
