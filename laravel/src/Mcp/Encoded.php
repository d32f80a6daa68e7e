<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

/** A member of a result that the extension has already written as JSON. */
final readonly class Encoded
{
    public function __construct(
        public string $json,
    ) {}
}
