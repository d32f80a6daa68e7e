<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Support\Str;
use Symfony\Component\Console\Formatter\OutputFormatter;

/** Keeps users' text from acting on a terminal, or on Symfony's formatter. */
final class Terminal
{
    /** For raw output. Line ends and tabs stay; any other control character becomes its picture, such as ␛. */
    public static function block(string $text): string
    {
        return self::visible('/(?![\n\t]|\r\n)\p{Cc}/u', $text);
    }

    /** For raw output that must stay one line. */
    public static function line(string $text): string
    {
        return self::visible('/\p{Cc}/u', $text);
    }

    /** For a line, a table or a component that also has style tags. */
    public static function escape(string $text): string
    {
        return OutputFormatter::escape(self::line($text));
    }

    public static function path(string $path): string
    {
        return Str::chopStart($path, base_path() . '/');
    }

    private static function visible(string $pattern, string $text): string
    {
        $picture = static fn(array $control): string => ord($control[0]) < 0x20 ? mb_chr(0x2400 + ord($control[0])) : "\u{FFFD}";

        return (string) preg_replace_callback($pattern, $picture, mb_scrub($text, 'UTF-8'));
    }
}
