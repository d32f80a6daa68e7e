<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Skillet\Laravel\FinishReason;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\ToolCall;

/** What a run has spent and done, with the runs that its tools started. */
final class Tally
{
    public int $inputTokens = 0;

    public int $outputTokens = 0;

    /** @var list<ToolCall> */
    public array $calls = [];

    /** @var list<FinishReason> Why a run directly below may have left its job undone. */
    public array $shortfalls = [];

    public function __construct(
        private readonly ?self $outer = null,
    ) {}

    public function spend(int $inputTokens, int $outputTokens): void
    {
        $this->inputTokens += $inputTokens;
        $this->outputTokens += $outputTokens;
        $this->outer?->spend($inputTokens, $outputTokens);
    }

    public function record(ToolCall $call): void
    {
        $this->calls[] = $call;
        $this->outer?->record($call);
    }

    public function fellShort(FinishReason $reason): void
    {
        if ($this->outer !== null) {
            $this->outer->shortfalls[] = $reason;
        }
    }

    public function add(self $other): void
    {
        $this->spend($other->inputTokens, $other->outputTokens);
        array_map($this->record(...), $other->calls);
    }

    public function writeTo(ModelException $failure): void
    {
        $failure->toolCalls = $this->calls;
        $failure->inputTokens = $this->inputTokens;
        $failure->outputTokens = $this->outputTokens;
    }
}
