<?php

declare(strict_types=1);

namespace Skillet;

/** The tool's answer to one call. */
final class Reply
{
    /** @var 'instructions'|'file'|'search'|'refusal' */
    public readonly string $kind;

    /** The skill, if the call named one that exists. */
    public readonly ?string $skill;

    /** The bundled file that was asked for. */
    public readonly ?string $path;

    /** What the model gets. Always valid UTF-8. */
    public readonly string $text;
}
