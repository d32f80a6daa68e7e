<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Foundation\PackageManifest;
use InvalidArgumentException;
use Override;
use Skillet\Laravel\Contracts\Source;

/** The skills of the Composer packages that an app names, in that order. */
final readonly class Packages implements Source
{
    /** @var list<string> */
    public array $names;

    /** @param array<mixed> $names Such as acme/billing or acme/*. */
    public function __construct(array $names)
    {
        $this->names = array_map(self::name(...), array_values($names));
    }

    /** @return list<mixed> */
    #[Override]
    public function skills(): array
    {
        $vendor = app(PackageManifest::class)->vendorPath;
        $sources = [];
        foreach ($this->names as $name) {
            $found = InstalledPackages::matching($vendor, $name);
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
}
