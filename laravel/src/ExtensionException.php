<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use RuntimeException;

/** The extension is not loaded, or is of a version that this package does not work with. */
final class ExtensionException extends RuntimeException
{
    public const string FRANKENPHP =
        'FrankenPHP has a PHP of its own, which `php artisan skills:install` and `make install` do not reach from another.'
            . ' See "FrankenPHP" in vendor/skillet/laravel/docs/install.md.';

    public static function unusable(string $series, ?string $loaded, string $server): self
    {
        return new self(sprintf(
            'Skillet needs the skillet extension %s.x, and PHP %d.%d (%s) %s. %s',
            $series,
            PHP_MAJOR_VERSION,
            PHP_MINOR_VERSION,
            $server,
            $loaded === null ? 'has not loaded it' : "has loaded {$loaded}",
            $server === 'frankenphp'
                ? self::FRANKENPHP
                : 'Run `php artisan skills:install`, then restart PHP-FPM, Octane and queue workers.',
        ));
    }
}
