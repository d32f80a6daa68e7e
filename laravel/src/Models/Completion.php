<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Skillet\Laravel\FinishReason;

/** A model's reply on one step. */
final readonly class Completion
{
    /** @param list<RequestedCall> $calls */
    public function __construct(
        public string $content = '',
        public array $calls = [],
        public FinishReason $finishReason = FinishReason::Stop,
        public int $inputTokens = 0,
        public int $outputTokens = 0,
    ) {}
}
