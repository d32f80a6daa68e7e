<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use Closure;
use Illuminate\Support\Facades\View;
use Illuminate\View\Engines\CompilerEngine;
use RuntimeException;
use Skillet\Mcp;

/** The server over standard input and output: one message a line, until the input ends. */
final class Stdio
{
    /** @param Closure(string): string $answer An empty answer is not sent. */
    public static function serve(Closure $answer): void
    {
        $client = fopen('php://fd/1', 'wb');
        if ($client === false || !Mcp::divertOutput()) {
            throw new RuntimeException('Standard output cannot be kept for the protocol.');
        }

        // Node.js connects its children through sockets, on which PHP would give up after a quiet minute.
        stream_set_timeout(STDIN, -1);
        stream_set_timeout($client, -1);

        while (($line = self::line()) !== null) {
            self::forgetFiles();
            $json = $line === '' ? '' : $answer($line);
            if ($json !== '') {
                fwrite($client, $json);
                fwrite($client, "\n");
            }
        }
    }

    /** Of a line past the limit, only enough is kept to show that. */
    private static function line(): ?string
    {
        $line = fgets(STDIN, Message::MAX_BYTES + 3);
        $rest = $line;
        while ($rest !== false && !str_ends_with($rest, "\n")) {
            $rest = fgets(STDIN, 65_536);
        }

        return $line === false ? null : rtrim($line, "\r\n");
    }

    /** PHP and Blade take it that no file changes while a process runs. */
    private static function forgetFiles(): void
    {
        clearstatcache(clear_realpath_cache: true);
        if (app()->resolved('view')) {
            View::flushFinderCache();
            $engine = View::getEngineResolver()->resolve('blade');
            if ($engine instanceof CompilerEngine) {
                $engine->forgetCompiledOrNotExpired();
            }
        }
    }
}
