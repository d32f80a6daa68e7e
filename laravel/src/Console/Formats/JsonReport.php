<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console\Formats;

use Skillet\Laravel\Console\Terminal;
use Skillet\Laravel\Support\Json;
use Symfony\Component\Console\Output\OutputInterface;

/** A report as one JSON object. Its lists are written an item at a time, since the whole text can outgrow memory_limit. */
final class JsonReport
{
    /** @param non-empty-array<string, mixed> $report */
    public static function write(array $report, OutputInterface $output): void
    {
        $write = static fn(string $text): mixed => $output->write($text, options: OutputInterface::OUTPUT_RAW);
        $before = '{';
        foreach ($report as $key => $value) {
            $write("{$before}\n    \"{$key}\": ");
            $before = ',';
            if (!is_array($value) || $value === [] || !array_is_list($value)) {
                $write(self::indented($value, '    '));
                continue;
            }
            foreach ($value as $position => $item) {
                $write(($position === 0 ? '[' : ',') . "\n        " . self::indented($item, '        '));
            }
            $write("\n    ]");
        }
        $write("\n}\n");
    }

    private static function indented(mixed $value, string $indent): string
    {
        return str_replace("\n", "\n{$indent}", Terminal::block(Json::forTerminal($value)));
    }
}
