<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Foundation\PackageManifest;
use Illuminate\Support\Facades\File;
use Illuminate\Support\Str;
use InvalidArgumentException;
use Override;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Support\Paths;

/**
 * The skills of the Composer packages that an app names, in that order.
 *
 * @mago-expect lint:cyclomatic-complexity One branch for each place that a package may be in.
 */
final readonly class Packages implements Source
{
    /** @var list<string> */
    public array $names;

    /** @param array<mixed> $names Such as acme/billing or acme/*. */
    public function __construct(array $names)
    {
        $this->names = array_map(self::name(...), array_values($names));
    }

    /** @return array<string, Package> */
    public static function allInstalled(): array
    {
        return self::installed(app(PackageManifest::class)->vendorPath, '*/*');
    }

    /** @return list<mixed> */
    #[Override]
    public function skills(): array
    {
        $vendor = app(PackageManifest::class)->vendorPath;
        $sources = [];
        foreach ($this->names as $name) {
            $found = self::installed($vendor, $name);
            if ($found === [] && !str_contains($name, '*')) {
                throw new InvalidArgumentException(
                    "The Composer package [{$name}] is named as a source of skills, but is not installed.",
                );
            }
            $skills = array_filter(array_map(static fn(Package $package): array => $package->skills(), $found));
            // A folder that is not there gets its diagnostic, so a name that gives no skills is never passed over.
            $sources += $skills === [] ? [$name => "{$vendor}/{$name}/" . Package::BOOST] : $skills;
        }

        return array_values($sources);
    }

    private static function name(mixed $name): string
    {
        if (!is_string($name) || preg_match('~^[a-z\d*][\w.*-]*/[a-z\d*][\w.*-]*$~iD', $name) !== 1) {
            $shown = is_string($name) ? $name : get_debug_type($name);

            throw new InvalidArgumentException("[{$shown}] is not a package's name, such as acme/billing or acme/*.");
        }

        return strtolower($name);
    }

    /** @return array<string, Package> By name. */
    private static function installed(string $vendor, string $pattern): array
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
        $areAll =
            $packages !== []
            && (
                !str_contains($pattern, '*')
                || array_diff(self::listed($vendor, $pattern), array_keys($packages)) === []
            );

        return $areAll ? $packages : $packages + self::elsewhere($vendor, $pattern);
    }

    /** @return array<string> From Composer's short list, which OPcache keeps. It has the app and virtual packages too. */
    private static function listed(string $vendor, string $pattern): array
    {
        $file = "{$vendor}/composer/installed.php";
        if (!is_file($file)) {
            return [];
        }
        /** @var array{versions: array<string, array{install_path?: ?string}>} $installed */
        $installed = require $file;

        return array_filter(
            array_keys($installed['versions']),
            static fn(string $name): bool => (
                fnmatch($pattern, $name)
                && $name !== data_get($installed, 'root.name')
                && ($installed['versions'][$name]['install_path'] ?? null) !== null
            ),
        );
    }

    /**
     * Composer's long list knows packages that an installer moved, but is too large to parse for every prompt.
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
            if (fnmatch($pattern, $manifest['name'])) {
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
