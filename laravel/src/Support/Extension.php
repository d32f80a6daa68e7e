<?php

declare(strict_types=1);

namespace Skillet\Laravel\Support;

use Illuminate\Support\Facades\App;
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

    /** Never in production, where a deploy that lost the extension would silently lose its guards too. */
    public static function fallsBack(): bool
    {
        return !self::isUsable() && Settings::flag('fallback', false) && !App::isProduction();
    }

    public static function ensure(): void
    {
        if (!self::isUsable()) {
            throw ExtensionException::unusable(self::SERIES, self::version(), self::server());
        }
    }

    /** PHP's name for what runs it, but that `frankenphp php-cli` calls itself cli. */
    public static function server(): string
    {
        return str_starts_with(basename(PHP_BINARY), 'frankenphp') ? 'frankenphp' : PHP_SAPI;
    }
}
