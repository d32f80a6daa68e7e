<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Support\Facades\File;
use Illuminate\Support\Str;
use Skillet\Laravel\Support\Paths;

/** Finds the packages that Composer installed. */
final class InstalledPackages
{
    /** @return array<string, Package> By name. */
    public static function matching(string $vendor, string $pattern): array
    {
        $found = self::inVendor($vendor, $pattern);

        return $found === [] ? self::elsewhere($vendor, $pattern) : $found;
    }

    /** @return array<string, Package> */
    private static function inVendor(string $vendor, string $pattern): array
    {
        $packages = [];
        foreach (Paths::folders($vendor, "/{$pattern}") as $folder) {
            if (is_file("{$folder}/composer.json")) {
                $name = Str::after($folder, "{$vendor}/");
                $packages[$name] = new Package(
                    $name,
                    $folder,
                    File::json("{$folder}/composer.json", JSON_THROW_ON_ERROR),
                );
            }
        }

        return $packages;
    }

    /**
     * Composer's list knows packages that an installer moved, but is too large to parse for every prompt.
     *
     * @return array<string, Package>
     */
    private static function elsewhere(string $vendor, string $pattern): array
    {
        $file = "{$vendor}/composer/installed.json";
        /** @var list<array{name: string, install-path?: ?string}> $installed */
        $installed = is_file($file) ? File::json($file)['packages'] ?? [] : [];
        $packages = [];
        foreach ($installed as $manifest) {
            if (Str::is($pattern, $manifest['name'])) {
                $path = $manifest['install-path'] ?? "../{$manifest['name']}";
                $folder = str_starts_with($path, '/') ? $path : "{$vendor}/composer/{$path}";
                $packages[$manifest['name']] = new Package(
                    $manifest['name'],
                    Paths::real($folder) ?? $folder,
                    $manifest,
                );
            }
        }

        return $packages;
    }
}
