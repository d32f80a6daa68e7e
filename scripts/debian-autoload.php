<?php

declare(strict_types=1);

use Composer\Autoload\ClassLoader;

// Stands behind vendor/autoload.php where the libraries come from Debian packages (see setup-libraries).
return (static function (string $root): ClassLoader {
    set_include_path("{$root}/.toolchain/debian/usr/share/php");

    require_once 'Composer/Autoload/ClassLoader.php';
    foreach (['Illuminate', 'JsonSchema', 'Symfony/Component/Yaml', 'Mockery', 'PHPUnit'] as $library) {
        require_once $library === 'PHPUnit' ? 'PHPUnit/Autoload.php' : "{$library}/autoload.php";
    }

    $manifest = json_decode((string) file_get_contents("{$root}/composer.json"), true, flags: JSON_THROW_ON_ERROR);
    $loader = new ClassLoader("{$root}/vendor");
    foreach ([$manifest['autoload'], $manifest['autoload-dev']] as $rules) {
        foreach ($rules['psr-4'] as $namespace => $folder) {
            $loader->addPsr4($namespace, "{$root}/{$folder}");
        }
    }
    $loader->register();

    return $loader;
})(dirname(__DIR__));
