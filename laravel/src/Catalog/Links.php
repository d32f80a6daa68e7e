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
     * @param array{root: string, storage: string}|null $code Set when that holds only for sources in the app's own code.
     */
    private function __construct(
        public bool|array $allowed,
        private ?array $code = null,
    ) {}

    public static function configured(): self
    {
        $setting = Settings::get('follow_links');
        if (is_array($setting)) {
            return new self(array_map(static fn(string $folder): string => Str::startsWith($folder, ['/', '!/'])
                ? $folder
                : base_path($folder), Settings::names($setting)));
        }
        if ($setting !== null && $setting !== '') {
            return new self(Settings::flag('follow_links', false));
        }
        // A deploy tool makes links of both: of the app to one release, and of its storage to a folder that they share.
        $root = Paths::real(base_path()) ?? base_path();
        $storage = Paths::real(storage_path()) ?? storage_path();

        return new self([$root, "!{$storage}"], ['root' => $root, 'storage' => $storage]);
    }

    /** Whether no link may lead out of this source, whatever $allowed says. */
    public function confine(string $folder): bool
    {
        if ($this->code === null) {
            return false;
        }
        ['root' => $root, 'storage' => $storage] = $this->code;
        // From the same root, or PHP's cache of real paths could put the two in different releases.
        $real = Paths::real(Str::replaceStart(base_path() . '/', "{$root}/", $folder));

        return (
            $real === null
            || !Paths::isWithin($real, $root)
            || Paths::isWithin($real, $storage)
            || Paths::isWithin($folder, storage_path())
        );
    }
}
