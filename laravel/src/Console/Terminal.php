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
        return (string) preg_replace_callback($pattern, self::picture(...), mb_scrub($text, 'UTF-8'));
    }

    /** @param array<string> $match */
    private static function picture(array $match): string
    {
        $code = ord($match[0]);

        return $code < 0x20 ? (string) mb_chr(0x2400 + $code) : "\u{FFFD}";
    }
}
