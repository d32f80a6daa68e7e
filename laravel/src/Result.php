<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use InvalidArgumentException;

final readonly class Result
{
    /**
     * @param list<ToolCall> $toolCalls Those that ran, in order.
     * @param array<string, mixed> $meta
     */
    public function __construct(
        public string $content,
        public int $inputTokens = 0,
        public int $outputTokens = 0,
        public FinishReason $finishReason = FinishReason::Stop,
        public array $toolCalls = [],
        public array $meta = [],
    ) {}

    /**
     * The last one's content and finish reason, with everyone's tokens and calls.
     *
     * @param array<Result> $results
     * @param array<string, mixed> $meta
     */
    public static function from(array $results, array $meta = []): self
    {
        $results = array_values($results);
        $last = $results[count($results) - 1] ?? throw new InvalidArgumentException(
            'Result::from() needs at least one result.',
        );

        return new self(
            $last->content,
            array_sum(array_map(static fn(self $result): int => $result->inputTokens, $results)),
            array_sum(array_map(static fn(self $result): int => $result->outputTokens, $results)),
            $last->finishReason,
            array_merge(...array_map(static fn(self $result): array => $result->toolCalls, $results)),
            $meta,
        );
    }

    public function totalTokens(): int
    {
        return $this->inputTokens + $this->outputTokens;
    }
}
