<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

final class Stubs
{
    /** The app's published copy, else the package's. */
    public static function path(string $name): string
    {
        $published = base_path("stubs/{$name}.stub");

        return is_file($published) ? $published : dirname(__DIR__, 2) . "/stubs/{$name}.stub";
    }
}
