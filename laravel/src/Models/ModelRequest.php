<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Skillet\Laravel\Loop\Message;

final readonly class ModelRequest
{
    /**
     * @param string $system The system prompt, which may be empty.
     * @param list<Message> $messages
     * @param list<array{name: string, description: string, parameters: array<string, mixed>}> $tools
     * @param string|null $model Null for the configured one.
     */
    public function __construct(
        public string $system,
        public array $messages,
        public array $tools,
        public ?string $model,
    ) {}
}
