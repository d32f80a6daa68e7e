<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Illuminate\Support\Arr;
use Skillet\Laravel\Conversation;

final readonly class ProcedureContext
{
    /**
     * @param array<mixed> $args For the model.
     * @param array<mixed> $values For the tools, on top of the conversation's. No model or history sees them.
     * @param Conversation|null $conversation Whose history the model sees.
     * @param string|null $model Null for the conversation's, else the configured one.
     * @param bool $persist False writes nothing to the conversation.
     */
    public function __construct(
        public array $args = [],
        public array $values = [],
        public ?Conversation $conversation = null,
        public ?string $model = null,
        public bool $persist = true,
    ) {}

    /** The key may use dots. */
    public function arg(string $key, mixed $default = null): mixed
    {
        return Arr::get($this->args, $key, $default);
    }
}
