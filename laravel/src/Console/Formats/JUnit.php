<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console\Formats;

use Skillet\Laravel\Console\EvalReport;
use Skillet\Laravel\Console\Finding;
use Skillet\Laravel\Console\Terminal;
use Skillet\Laravel\Evals\Outcome;

/** An eval's cases as JUnit XML. An error outside any case is a test of its own, so that no reader shows a pass. */
final class JUnit
{
    public static function render(EvalReport $report): string
    {
        $tests = [];
        $counts = ['failure' => 0, 'error' => 0, '' => 0];
        foreach ($report->verdicts as $verdict) {
            $case = $verdict->case;
            $failure = $report->failure($verdict);
            $kind = match (true) {
                $failure === null => '',
                $verdict->outcome() === Outcome::Unanswered => 'error',
                default => 'failure',
            };
            $counts[$kind]++;
            $tests[] = self::test([$case->subject(), $case->prompt, $case->path, $case->line], $kind, $failure);
        }
        $said = [];
        foreach ($report->otherFindings() as $found) {
            $said[] = self::text(self::sentence($found));
            if ($found->severity === 'error') {
                $counts['error']++;
                $tests[] = self::test(['skills:eval', $found->cause, $found->path, $found->line], 'error', $found);
            }
        }
        $totals = sprintf(
            'name="skills:eval" tests="%d" failures="%d" errors="%d"',
            count($tests),
            $counts['failure'],
            $counts['error'],
        );

        return implode("\n", [
            '<?xml version="1.0" encoding="UTF-8"?>',
            "<testsuites {$totals}>",
            "  <testsuite {$totals}>",
            ...$tests,
            '    <system-out>' . implode("\n", [...$said, self::text($report->summary())]) . '</system-out>',
            '  </testsuite>',
            '</testsuites>',
        ]);
    }

    /** @param array{string, string, string|null, int|null} $identity */
    private static function test(array $identity, string $kind, ?Finding $failure): string
    {
        [$class, $name, $path, $line] = $identity;
        $attributes = '';
        $file = $path === null ? null : Terminal::path($path);
        foreach (['classname' => $class, 'name' => $name, 'file' => $file, 'line' => $line] as $key => $value) {
            $attributes .= $value === null ? '' : " {$key}=\"" . self::text((string) $value) . '"';
        }

        return $failure === null
            ? "    <testcase{$attributes}/>"
            : sprintf(
                '    <testcase%s><%2$s type="%3$s" message="%4$s">%5$s</%2$s></testcase>',
                $attributes,
                $kind,
                $failure->code,
                self::text($failure->cause),
                self::text(self::sentence($failure)),
            );
    }

    private static function sentence(Finding $found): string
    {
        $place = $found->path === null
            ? ''
            : Terminal::path($found->path) . ($found->line === null ? ': ' : ":{$found->line}: ");

        return "{$place}{$found->cause} {$found->remedy}";
    }

    private static function text(string $text): string
    {
        return htmlspecialchars(Terminal::block($text), ENT_XML1 | ENT_QUOTES | ENT_DISALLOWED);
    }
}
