<?php

declare(strict_types=1);

namespace Skillet\Benches;

/** Prints Markdown, as docs/performance.md holds it. */
final class Report
{
    /**
     * @param list<string> $header
     * @param array<string, list<string>> $rows By their first cell.
     */
    public static function table(array $header, array $rows): void
    {
        $lines = [$header, ['---', ...array_fill(0, count($header) - 1, '---:')]];
        foreach ($rows as $label => $cells) {
            $lines[] = [$label, ...$cells];
        }
        echo
            "\n",
            implode('', array_map(static fn(array $cells): string => '| ' . implode(' | ', $cells) . " |\n", $lines))
        ;
    }

    public static function time(float $microseconds): string
    {
        return $microseconds < 1000 ? self::number($microseconds) . ' µs' : self::number($microseconds / 1000) . ' ms';
    }

    public static function bytes(int $bytes): string
    {
        return $bytes < (1024 * 1024)
            ? self::number($bytes / 1024) . ' KiB'
            : self::number(($bytes / 1024) / 1024) . ' MiB';
    }

    public static function number(float $number): string
    {
        return number_format($number, match (true) {
            $number < 10 => 2,
            $number < 100 => 1,
            default => 0,
        });
    }
}
