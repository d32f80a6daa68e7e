<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Database\Eloquent\Model;
use Laravel\Ai\Skills\Skill as AiSkill;
use Skillet\Skill;
use Stringable;
use Traversable;

/** One source as the extension takes it: an absolute folder, a Skill or a record. */
final class NativeSource
{
    public static function of(mixed $source): mixed
    {
        return match (true) {
            $source instanceof Skill => $source,
            $source instanceof AiSkill => Records::fromAiSkill($source),
            // These can be cast to a string too.
            $source instanceof Model, $source instanceof Traversable => Records::fromRow($source),
            default => self::plain($source),
        };
    }

    private static function plain(mixed $source): mixed
    {
        if (is_string($source) || $source instanceof Stringable) {
            return self::folder((string) $source);
        }

        return is_array($source) || is_object($source) ? Records::fromRow($source) : $source;
    }

    /** The working directory differs between artisan and a web server, so a relative path starts at the app's root. */
    private static function folder(string $path): string
    {
        return $path === '' || $path[0] === '/' || str_contains($path, '://') ? $path : base_path($path);
    }
}
