<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console\Formats;

use Illuminate\Support\Str;
use Skillet\Laravel\Console\Finding;
use Skillet\Laravel\Console\Terminal;
use Symfony\Component\Console\Output\OutputInterface;

/** Findings as GitHub Actions workflow commands, which annotate the lines of a pull request. */
final class GitHub
{
    /** @param list<Finding> $findings */
    public static function write(array $findings, OutputInterface $output): void
    {
        foreach ($findings as $finding) {
            $output->writeln(self::finding($finding), OutputInterface::OUTPUT_RAW);
        }
    }

    private static function finding(Finding $finding): string
    {
        // GitHub finds a file from the repository's root, which need not be the app's.
        $workspace = (string) getenv('GITHUB_WORKSPACE');
        $root = ($workspace === '' ? base_path() : rtrim($workspace, '/')) . '/';
        $properties = array_filter([
            'file' => Str::chopStart((string) $finding->path, $root),
            'line' => (string) $finding->line,
            'title' => $finding->code,
        ]);
        $pairs = [];
        foreach ($properties as $name => $value) {
            $pairs[] = "{$name}=" . strtr(self::data($value), [':' => '%3A', ',' => '%2C']);
        }

        return (
            "::{$finding->severity} " . implode(',', $pairs) . '::' . self::data("{$finding->cause} {$finding->remedy}")
        );
    }

    private static function data(string $text): string
    {
        return Terminal::line(strtr($text, ['%' => '%25', "\r" => '%0D', "\n" => '%0A']));
    }
}
