<?php

declare(strict_types=1);

namespace Laravel\Ai\Tools;

final class Request
{
    public function __construct(
        private array $arguments = [],
    ) {}

    /** @return array<string, mixed> */
    public function all(): array
    {
        return $this->arguments;
    }
}
