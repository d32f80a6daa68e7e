<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** An empty app that requires the package with real Composer. Its libraries are borrowed from the checkout, so that no registry is needed. */
final class Shop
{
    /** The app's path. */
    public static function create(Folder $folder, array $repository, string $version): string
    {
        $root = realpath(Php::ROOT);
        $manifest = json_decode(file_get_contents("{$root}/composer.json"), associative: true);
        $folder->write([
            'shop/bootstrap/cache/.keep' => '',
            'shop/app/.keep' => '',
            'shop/bootstrap/app.php' => '<?php return Illuminate\Foundation\Application::configure(dirname(__DIR__))->withExceptions()->create();',
            'shop/artisan' => <<<PHP
                <?php
                (require '{$root}/vendor/autoload.php')->setPsr4('Skillet\\\\Laravel\\\\', []);
                // The checkout has loaded its own copy of these.
                foreach (glob(__DIR__.'/vendor/composer/autoload_files.php') as \$list) {
                    \$GLOBALS['__composer_autoload_files'] = require \$list;
                }
                require __DIR__.'/vendor/autoload.php';
                exit((require __DIR__.'/bootstrap/app.php')->handleCommand(new Symfony\\Component\\Console\\Input\\ArgvInput));
                PHP,
            'shop/composer.json' => json_encode([
                'repositories' => [$repository, ['packagist.org' => false]],
                'replace' => array_fill_keys(preg_grep('~/~', array_keys($manifest['require'])), '*'),
                'autoload' => ['psr-4' => ['App\\' => 'app/']],
                'config' => ['secure-http' => false],
            ]),
        ]);
        self::composer($folder, 'shop', 'require', '--no-audit', "skillet/laravel:{$version}");

        return "{$folder}/shop";
    }

    public static function composer(Folder $folder, string $directory, string ...$arguments): void
    {
        Php::succeed(
            [Php::ROOT . '/.toolchain/bin/composer', '--no-interaction', ...$arguments],
            "{$folder}/{$directory}",
            ['COMPOSER_HOME' => "{$folder}/composer", 'COMPOSER_ALLOW_SUPERUSER' => '1', 'no_proxy' => '127.0.0.1'],
        );
    }
}
