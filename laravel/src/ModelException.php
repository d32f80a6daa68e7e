<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use RuntimeException;

/** A prompt failed, and the history is as it was before it. */
class ModelException extends RuntimeException
{
    /** @var list<ToolCall> The calls that ran before the failure, those of nested runs and earlier turns among them. */
    public array $toolCalls = [];

    /**
     * @param bool $retryable Whether the same prompt may succeed later.
     * @param int|null $status The HTTP status, if the provider answered.
     */
    public function __construct(
        string $message = '',
        public readonly bool $retryable = false,
        public readonly ?int $status = null,
    ) {
        parent::__construct($message);
    }

    public static function misconfigured(string $problem): self
    {
        return new self("{$problem} See `model` in config/skills.php.");
    }

    public static function unreachable(string $cause): self
    {
        return new self("The model did not answer: {$cause}", retryable: true);
    }

    public static function refused(int $status, string $cause, bool $retryable): self
    {
        return new self(
            rtrim("The model's provider answered with status {$status}: {$cause}", ': '),
            $retryable,
            $status,
        );
    }

    public static function unreadable(int $status, string $start): self
    {
        return new self(
            rtrim("The model's answer is not a chat completion: {$start}", ': '),
            retryable: true,
            status: $status,
        );
    }
}
