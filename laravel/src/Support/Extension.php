<?php

declare(strict_types=1);

namespace Skillet\Laravel\Support;

use Skillet\Laravel\ExtensionException;

/** Whether the loaded extension is one that this package works with. */
final class Extension
{
    /** Before 1.0 a minor version may break the native API. */
    public const string SERIES = '0.2';

    public static function version(): ?string
    {
        $version = phpversion('skillet');

        return $version === false ? null : $version;
    }

    public static function isUsable(): bool
    {
        return str_starts_with(self::version() ?? '', self::SERIES . '.');
    }

    public static function fallsBack(): bool
    {
        return !self::isUsable() && Settings::flag('fallback', false);
    }

    public static function ensure(): void
    {
        if (self::isUsable()) {
            return;
        }
        $version = self::version();
        $php = 'PHP ' . PHP_MAJOR_VERSION . '.' . PHP_MINOR_VERSION . ' (' . PHP_SAPI . ')';
        $found = $version === null ? 'has not loaded it' : "has loaded {$version}";

        throw new ExtensionException(sprintf(
            'Skillet needs the skillet extension %s.x, and %s %s. Run `make -C %s install`, then restart PHP-FPM, Octane and queue workers.',
            self::SERIES,
            $php,
            $found,
            dirname(__DIR__, 3),
        ));
    }
}
