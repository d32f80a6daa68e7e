<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use InvalidArgumentException;

final readonly class Result
{
    /**
     * @param list<ToolCall> $toolCalls Those that ran, in order.
     * @param array<string, mixed> $meta
     * @param array<mixed>|null $data The checked answer of a procedure with structured output.
     * @mago-expect lint:excessive-parameter-list Plain data, built with named arguments.
     */
    public function __construct(
        public string $content,
        public int $inputTokens = 0,
        public int $outputTokens = 0,
        public FinishReason $finishReason = FinishReason::Stop,
        public array $toolCalls = [],
        public array $meta = [],
        public ?array $data = null,
    ) {}

    /**
     * The last one's content, data and finish reason, with everyone's tokens and calls.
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
            $last->data,
        );
    }

    public function totalTokens(): int
    {
        return $this->inputTokens + $this->outputTokens;
    }
}
