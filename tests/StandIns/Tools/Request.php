<?php

declare(strict_types=1);

namespace Laravel\Ai\Tools;

final class Request
{
    public function __construct(
        private array $arguments = [],
        private ?string $toolCallId = null,
    ) {}

    public function toolCallId(): ?string
    {
        return $this->toolCallId;
    }

    /** @return array<string, mixed> */
    public function all(): array
    {
        return $this->arguments;
    }
}
