<?php

declare(strict_types=1);

namespace Laravel\Ai\Approvals;

class Approval
{
    public function __construct(
        public readonly ?string $reason = null,
    ) {}

    public static function required(?string $reason = null): self
    {
        return new self($reason);
    }
}
