<?php

declare(strict_types=1);

namespace Skillet\Benches;

/** Horizontal bars as SVG, on a logarithmic scale, since the times span five orders of magnitude. */
final class Chart
{
    private const int LEFT = 310;
    private const int WIDTH = 400;
    private const int TOP = 44;
    private const int ROW = 26;

    /** @param array<string, float> $times In microseconds. */
    public static function bars(string $title, array $times): string
    {
        arsort($times);
        [$low, $high] = [(int) floor(log10(min($times))), (int) ceil(log10(max($times)))];
        $x = static fn(float $time): int => self::LEFT
        + (int) round((self::WIDTH * (log10($time) - $low)) / ($high - $low));
        $bottom = self::TOP + (self::ROW * count($times));

        $shapes = [
            '<rect width="100%" height="100%" fill="#fff"/>',
            self::text(12, 24, $title, 'font-weight="bold" font-size="15"'),
        ];
        foreach (range($low, $high) as $power) {
            $at = $x(10 ** $power);
            $shapes[] = sprintf('<path d="M%d %dV%d" stroke="#ddd"/>', $at, self::TOP - 4, $bottom);
            $shapes[] = self::text(
                $at,
                $bottom + 16,
                $power < 3 ? (10 ** $power) . ' µs' : (10 ** ($power - 3)) . ' ms',
                'text-anchor="middle" fill="#666"',
            );
        }
        foreach (array_keys($times) as $row => $name) {
            $y = self::TOP + (self::ROW * $row);
            $colour = str_starts_with($name, 'Skillet') ? '#c2410c' : '#9ca3af';
            $shapes[] = self::text(self::LEFT - 8, $y + 14, $name, 'text-anchor="end"');
            $shapes[] = sprintf(
                '<rect x="%d" y="%d" width="%d" height="18" fill="%s"/>',
                self::LEFT,
                $y,
                $x($times[$name]) - self::LEFT,
                $colour,
            );
            $shapes[] = self::text($x($times[$name]) + 6, $y + 14, Report::time($times[$name]));
        }

        return sprintf(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-family=\"sans-serif\" font-size=\"13\">\n%s\n</svg>\n",
            self::LEFT + self::WIDTH + 70,
            $bottom + 28,
            implode("\n", $shapes),
        );
    }

    private static function text(int $x, int $y, string $text, string $attributes = ''): string
    {
        return (
            rtrim("<text x=\"{$x}\" y=\"{$y}\" {$attributes}") . '>' . htmlspecialchars($text, ENT_NOQUOTES) . '</text>'
        );
    }
}
