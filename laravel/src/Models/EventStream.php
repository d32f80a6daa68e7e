<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Generator;
use Illuminate\Support\Str;

/** Reads server-sent events. */
final class EventStream
{
    /**
     * @return Generator<int, string> The data of each.
     * @throws Failure
     */
    public static function read(ResponseBody $body): Generator
    {
        $data = '';
        foreach (self::lines($body) as $line) {
            // The format allows a byte order mark before the first line.
            $line = Str::chopStart($line, "\u{FEFF}");
            if (str_starts_with($line, 'data:')) {
                $data .= substr($line, strlen('data:')) . "\n";
                $body->ensureWithinLimit(strlen($data));
            }
            if (rtrim($line, "\r") === '' && trim($data) !== '') {
                yield trim($data);
                $data = '';
            }
        }
        // The last event may lack its blank line. If it lacks more, the stream was cut off.
        if (json_validate($data)) {
            yield trim($data);
        }
    }

    /** @return Generator<int, string> */
    private static function lines(ResponseBody $body): Generator
    {
        $rest = '';
        foreach ($body->chunks() as $chunk) {
            $rest .= $chunk;
            if (str_contains($chunk, "\n")) {
                $lines = explode("\n", $rest);
                $rest = array_pop($lines);
                yield from $lines;
            }
            $body->ensureWithinLimit(strlen($rest));
        }
        if ($rest !== '') {
            yield $rest;
        }
    }
}
