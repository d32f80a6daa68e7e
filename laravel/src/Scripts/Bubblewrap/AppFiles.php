<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Bubblewrap;

use Illuminate\Support\Arr;
use Skillet\Laravel\Scripts\Files\TempRoot;
use Skillet\Laravel\Scripts\SandboxException;
use Skillet\Laravel\Support\Settings;

/**
 * Where the app keeps things, to be covered wherever a folder that scripts see holds them.
 *
 * @internal
 * @mago-expect lint:no-error-control-operator(3) open_basedir may hide any of these.
 */
final class AppFiles
{
    /**
     * @param list<string> $shown Real paths.
     * @return list<string> What to cover.
     */
    public static function within(array $shown): array
    {
        $hidden = [];
        foreach (self::paths() as $path) {
            $around = self::innermost([...$shown, ...$hidden], $path);
            if ($around === null || in_array($around, $hidden, strict: true)) {
                continue;
            }
            if ($around === $path) {
                throw SandboxException::cannotStart(
                    "[{$path}] holds the app's own files, which no script may see. Name only what scripts need in skills.scripts.folders.",
                );
            }
            $hidden[] = self::reachable($path, $around);
        }

        return $hidden;
    }

    /** Null if it is missing, or if open_basedir hides it. */
    public static function real(string $path): ?string
    {
        $real = @realpath($path);

        return $real === false ? null : $real;
    }

    /** @param list<string> $folders */
    public static function innermost(array $folders, string $path): ?string
    {
        $around = array_filter($folders, static fn(string $folder): bool => str_starts_with("{$path}/", "{$folder}/"));

        return $around === [] ? null : max($around);
    }

    /** @return list<string> Real paths, outermost first. Any of them may be a link out of the app. */
    private static function paths(): array
    {
        $parent = dirname(base_path());
        $paths = [
            // Deployment tools keep earlier releases and shared files beside this one.
            basename($parent) === 'releases' ? dirname($parent) : base_path(),
            ...[base_path(), storage_path(), config_path(), database_path(), public_path(), base_path('vendor')],
            app()->environmentFilePath(),
            app()->getCachedConfigPath(),
            ...array_values(Settings::list('paths')),
            ...collect(Arr::wrap(config('filesystems.disks')))->where('driver', 'local')->pluck('root')->all(),
            // Other tenants' workspaces, and the configuration of PHP's Docker images.
            TempRoot::path(),
            '/usr/local/etc',
        ];
        // What open_basedir hides from PHP may be there all the same, so it is covered as it is written.
        $isBlind = (string) ini_get('open_basedir') !== '';
        $real = array_filter(array_map(
            static fn(string $path): ?string => self::real($path) ?? ($isBlind ? rtrim($path, '/') : null),
            array_filter($paths, is_string(...)),
        ));
        sort($real, SORT_STRING);

        return $real;
    }

    /** bwrap cannot mount below a folder that only root may enter, so that folder is covered instead. */
    private static function reachable(string $path, string $shown): string
    {
        $reachable = $path;
        for ($folder = dirname($path); $folder !== $shown; $folder = dirname($folder)) {
            if (((int) @fileperms($folder) & 0o001) === 0 && @fileowner($folder) === 0) {
                $reachable = $folder;
            }
        }

        return $reachable;
    }
}
