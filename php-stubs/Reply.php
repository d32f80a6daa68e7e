<?php

declare(strict_types=1);

namespace Skillet;

/** The tool's answer to one call. */
final class Reply
{
    /** @var 'instructions'|'file'|'search'|'refusal' */
    public readonly string $kind;

    /** The skill's true name, if the call led to one that exists. */
    public readonly ?string $skill;

    /** The true path of the bundled file, or what was asked for if there is none. */
    public readonly ?string $path;

    /** What the model gets. Always valid UTF-8. */
    public readonly string $text;

    /** The start of the text, if the call was a near miss: it says what was served. Empty for an exact call. */
    public readonly string $notice;

    /** Why the call was refused, as docs/diagnostics.md lists it. `unavailable` means that a retry may work. */
    public readonly ?string $code;
}
