<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console\Formats;

use Skillet\Laravel\Console\Finding;
use Skillet\Laravel\Console\Terminal;
use Symfony\Component\Console\Output\OutputInterface;

/** Findings for a person, with Symfony's style tags. */
final class Text
{
    private const array COLOURS = ['error' => 'red', 'warning' => 'yellow', 'notice' => 'blue'];

    /** @param list<Finding> $findings */
    public static function write(array $findings, OutputInterface $output): void
    {
        // One at a time, since the formatter needs many times a text's size in memory.
        foreach ($findings as $finding) {
            $output->write(self::finding($finding));
        }
    }

    private static function finding(Finding $finding): string
    {
        $place = $finding->path === null
            ? ''
            : ' ' . Terminal::path($finding->path) . ($finding->line === null ? '' : ":{$finding->line}");

        return sprintf(
            "\n  <fg=%s;options=bold>%s</>%s <fg=gray>%s</>\n    %s\n    <fg=gray>%s</>\n",
            self::COLOURS[$finding->severity],
            $finding->severity,
            Terminal::escape($place),
            $finding->code,
            Terminal::escape(str_replace(base_path() . '/', '', $finding->cause)),
            Terminal::escape($finding->remedy),
        );
    }
}
