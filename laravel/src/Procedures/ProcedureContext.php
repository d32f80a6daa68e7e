<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Illuminate\Support\Arr;
use SensitiveParameter;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\Conversation;
use Skillet\Laravel\Loop\RunScope;

final readonly class ProcedureContext
{
    /**
     * @param array<mixed> $args For the model.
     * @param array<mixed> $values For the tools, on top of the conversation's. No model or history sees them.
     * @param Conversation|null $conversation Whose history the model sees.
     * @param string|Model|null $model Null for the conversation's, else the configured one.
     * @param bool $persist False writes nothing to the conversation.
     * @param array<string, mixed> $options More fields for each request, on top of the conversation's.
     * @param array<string, string> $headers Likewise.
     * @mago-expect lint:excessive-parameter-list The contract's signature, called with named arguments.
     */
    public function __construct(
        public array $args = [],
        public array $values = [],
        public ?Conversation $conversation = null,
        public string|Model|null $model = null,
        public bool $persist = true,
        public array $options = [],
        #[SensitiveParameter]
        public array $headers = [],
        /** @internal The run that RunSkill works for. */
        public ?RunScope $caller = null,
    ) {}

    /** The key may use dots. */
    public function arg(string $key, mixed $default = null): mixed
    {
        return Arr::get($this->args, $key, $default);
    }
}
