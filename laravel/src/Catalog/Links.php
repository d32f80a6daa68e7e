<?php

declare(strict_types=1);

namespace Skillet\Laravel\Catalog;

use Illuminate\Support\Str;
use Skillet\Laravel\Support\Paths;
use Skillet\Laravel\Support\Settings;

/** Where the links in a source folder may lead. */
final readonly class Links
{
    /**
     * @param bool|list<string> $allowed As the extension takes it.
     * @param list<string> $storage Set when $allowed holds only for sources in the app's own code, which these are not.
     */
    private function __construct(
        public bool|array $allowed,
        private array $storage = [],
    ) {}

    public static function configured(): self
    {
        $setting = Settings::get('follow_links');
        if (is_array($setting)) {
            return new self(array_map(static fn(string $folder): string => str_starts_with($folder, '!')
                ? '!' . Paths::inApp(substr($folder, 1))
                : Paths::inApp($folder), Settings::names($setting)));
        }
        if ($setting !== null && $setting !== '') {
            return new self(Settings::flag('follow_links', false));
        }
        $storage = Paths::storage();

        // The extension finds where these really are. PHP's cache of real paths may still have the last release.
        return new self([
            base_path(),
            ...array_map(static fn(string $folder): string => "!{$folder}", $storage),
        ], $storage);
    }

    /** Whether no link may lead out of this source, whatever $allowed says. */
    public function confine(string $folder): bool
    {
        if ($this->storage === []) {
            return false;
        }
        // A deploy tool makes links of both: of the app to one release, and of its storage to a folder that they share.
        $base = base_path();
        $root = Paths::real($base) ?? $base;
        // From the same root, or that cache could put them in different releases.
        $locate = static fn(string $path): ?string => Paths::real(Str::replaceStart("{$base}/", "{$root}/", $path));
        $real = $locate($folder);
        if ($real === null || !Paths::isWithin($real, $root)) {
            return true;
        }
        foreach ($this->storage as $storage) {
            if (Paths::isWithin($folder, $storage) || Paths::isWithin($real, $locate($storage) ?? $storage)) {
                return true;
            }
        }

        return false;
    }
}
