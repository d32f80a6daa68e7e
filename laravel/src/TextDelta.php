<?php

declare(strict_types=1);

namespace Skillet\Laravel;

/** A piece of the model's text, in a stream. */
final readonly class TextDelta
{
    public function __construct(
        public string $text,
    ) {}
}
