<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Skillet\Laravel\Contracts\Tool;

/** What a conversation hands on to its agents and procedures. */
final readonly class Equipment
{
    /**
     * @param list<Tool> $tools
     * @param array<mixed> $values
     */
    public function __construct(
        public array $tools,
        public array $values,
        public ?string $model,
    ) {}
}
