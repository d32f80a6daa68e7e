<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

/** An empty extension that calls itself skillet. */
final class OtherVersion
{
    /** The library's path. */
    public static function build(Folder $folder, string $version, string $phpConfig = 'php-config'): string
    {
        $folder->write(['other.c' => <<<C
                #include "php.h"
                zend_module_entry other = { STANDARD_MODULE_HEADER, "skillet", NULL, NULL, NULL, NULL, NULL, NULL, "{$version}", STANDARD_MODULE_PROPERTIES };
                ZEND_DLEXPORT zend_module_entry *get_module(void) { return &other; }
                C]);
        $compile = 'cc -w -D_GNU_SOURCE -shared -fPIC $("$0" --includes) other.c -o other.so';
        Php::succeed(['bash', '-c', $compile, Php::ROOT . "/.toolchain/bin/{$phpConfig}"], $folder->path);

        return "{$folder}/other.so";
    }
}
