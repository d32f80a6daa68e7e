<?php

declare(strict_types=1);

namespace Skillet;

/** Something that is wrong with a skill or a source. docs/diagnostics.md lists the codes. */
final class Diagnostic
{
    public readonly string $code;

    /** @var 'error'|'warning'|'notice' */
    public readonly string $severity;

    /** The cause, then the remedy. */
    public readonly string $message;

    /** The file or folder; null for a skill in memory. */
    public readonly ?string $path;

    public readonly ?int $line;

    public readonly string $cause;

    public readonly string $remedy;
}
