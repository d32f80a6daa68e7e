<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Skillet\Laravel\Conversation;
use Skillet\Laravel\ToolCall;

/** One run of the loop: what its tools inherit, and what it has spent and done so far. */
final class Turn
{
    /** The run whose tool started this one. */
    public ?Turn $parent = null;

    public int $inputTokens = 0;

    public int $outputTokens = 0;

    /** @var list<ToolCall> */
    public array $ownCalls = [];

    /** @var list<ToolCall> With those of nested runs. */
    public array $allCalls = [];

    /** @param array<mixed> $values */
    public function __construct(
        public readonly array $values,
        public readonly ?string $model,
        private readonly ?Conversation $conversation,
    ) {}

    public function spend(int $inputTokens, int $outputTokens): void
    {
        for ($turn = $this; $turn !== null; $turn = $turn->parent) {
            $turn->inputTokens += $inputTokens;
            $turn->outputTokens += $outputTokens;
        }
    }

    public function record(ToolCall $call): void
    {
        $this->ownCalls[] = $call;
        for ($turn = $this; $turn !== null; $turn = $turn->parent) {
            $turn->allCalls[] = $call;
        }
    }

    /** @return list<string> */
    public function disabled(): array
    {
        return [...($this->conversation?->skills()->disabled() ?? []), ...($this->parent?->disabled() ?? [])];
    }
}
