<?php

declare(strict_types=1);

namespace Laravel\Ai\Skills;

use Stringable;

final readonly class Skill
{
    /** @param array<string, Stringable|string> $files */
    public function __construct(
        public string $name,
        public Stringable|string $description,
        public Stringable|string $instructions,
        public array $files = [],
        public ?string $path = null,
    ) {}
}
