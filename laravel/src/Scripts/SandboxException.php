<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use RuntimeException;

/** The sandbox could not do its job. A script that fails is a ScriptResult instead. */
final class SandboxException extends RuntimeException
{
    public static function cannotStart(string $reason): self
    {
        return new self("The sandbox cannot start, so no script runs. {$reason}");
    }

    public static function lost(): self
    {
        return new self('The sandbox was killed or stopped answering before the run was over.');
    }
}
