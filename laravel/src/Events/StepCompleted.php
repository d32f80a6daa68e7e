<?php

declare(strict_types=1);

namespace Skillet\Laravel\Events;

/** A model replied. Each token that a run spends is in exactly one of these. */
final readonly class StepCompleted
{
    /**
     * @param int $cachedTokens The part of the input that the provider had cached.
     * @param float $seconds From the request to the end of the reply, with any retries.
     */
    public function __construct(
        public Run $run,
        public int $inputTokens,
        public int $outputTokens,
        public int $cachedTokens,
        public float $seconds,
    ) {}
}
