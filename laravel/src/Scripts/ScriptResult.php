<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

/** How a script ended. Its streams and its files' names are raw bytes, and untrusted. */
final readonly class ScriptResult
{
    public bool $timedOut;

    /**
     * @param int $exitCode 128 plus the signal's number, for a script that was killed.
     * @param 'timeout'|'memory'|'disk'|'files'|null $exceeded The limit that the sandbox ended the run for.
     */
    public function __construct(
        public int $exitCode,
        public string $output = '',
        public string $errors = '',
        public ?string $exceeded = null,
        public Changes $changes = new Changes(),
    ) {
        $this->timedOut = $exceeded === 'timeout';
    }
}
