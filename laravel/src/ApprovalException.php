<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use RuntimeException;

/** resume() had nothing to decide. No call ran, and the history is unchanged. */
final class ApprovalException extends RuntimeException
{
    public static function nothingPending(): self
    {
        return new self('No call is waiting for approval.');
    }

    public static function alreadyDecided(): self
    {
        return new self('These calls have already been decided, from another copy of this history.');
    }
}
