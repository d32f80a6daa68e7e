<?php

declare(strict_types=1);

namespace Skillet\Laravel\Events;

/** One prompt, or one turn of a procedure. */
final readonly class Run
{
    /**
     * @param string $id Random, or laravel/ai's invocation id. A run keeps it through a pause for approval.
     * @param array<mixed> $values What its tools get, such as the tenant.
     * @param string|null $procedure Null for a conversation's prompt.
     * @param self|null $parent The run whose tool started this one.
     */
    public function __construct(
        public string $id,
        public array $values = [],
        public ?string $procedure = null,
        public ?self $parent = null,
    ) {}

    public function outermost(): self
    {
        return $this->parent?->outermost() ?? $this;
    }
}
