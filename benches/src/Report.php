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

    /**
     * @param list<string> $header
     * @param list<array<string, string>> $columns Each with its cells by the first cell of their row.
     */
    public static function columns(array $header, array $columns): void
    {
        $labels = array_keys($columns[0]);
        self::table($header, array_combine($labels, array_map(static fn(string $label): array => array_column(
            $columns,
            $label,
        ), $labels)));
    }

    /**
     * @param list<int> $sizes
     * @return list<string>
     */
    public static function sizes(array $sizes): array
    {
        return array_map(static fn(int $size): string => number_format($size) . ' skills', $sizes);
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
