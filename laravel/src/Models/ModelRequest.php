<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Skillet\Laravel\Messages\Message;

final readonly class ModelRequest
{
    /**
     * @param string $system The system prompt, which may be empty.
     * @param list<Message> $messages
     * @param list<array{name: string, description: string, parameters: array<string, mixed>}> $tools
     * @param string|null $model Null for the driver's own.
     * @param array<string, mixed> $options More fields for the request, on top of the driver's own.
     * @param array<string, string> $headers Likewise.
     * @param bool $mustAnswer No call would run, so the model should be asked for none.
     * @param array<string, mixed>|null $schema The JSON Schema that the answer has to fit.
     * @mago-expect lint:excessive-parameter-list Plain data, built with named arguments.
     */
    public function __construct(
        public string $system,
        public array $messages,
        public array $tools,
        public ?string $model = null,
        public array $options = [],
        public array $headers = [],
        public bool $mustAnswer = false,
        public ?array $schema = null,
    ) {}
}
