<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

/**
 * A result as a model gets it. In JSON, nothing that a script prints can pass for another field.
 *
 * @internal
 */
final class Outcome
{
    private const int LISTED_FILES = 100;

    public static function describe(ScriptResult $result): string
    {
        $limits = Limits::configured();
        $stopped = match ($result->exceeded) {
            'timeout' => "It timed out after {$limits->timeout} seconds.",
            'memory' => "It used more than {$limits->memory} bytes of memory.",
            'disk' => "It left more than {$limits->disk} bytes of files, so none of its changes were kept.",
            'files' => "It made more than {$limits->files} files, so none of its changes were kept.",
            null => null,
        };

        return json_encode(
            [
                'exit_code' => $result->exitCode,
                'stdout' => $result->output,
                'stderr' => $result->errors,
                'files_changed' => self::few($result->changes->written),
                ...array_filter([
                    'files_deleted' => self::few($result->changes->deleted),
                    'not_kept' => self::few($result->changes->dropped),
                    'stopped' => $stopped,
                ]),
            ],
            JSON_THROW_ON_ERROR | JSON_INVALID_UTF8_SUBSTITUTE | JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE,
        );
    }

    /**
     * @param list<string> $paths
     * @return list<string>
     */
    private static function few(array $paths): array
    {
        $more = count($paths) - self::LISTED_FILES;

        return $more > 0 ? [...array_slice($paths, 0, self::LISTED_FILES), "(and {$more} more)"] : $paths;
    }
}
