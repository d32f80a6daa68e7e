<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use RuntimeException;

/** A prompt failed. The history is as it was before it, unless one of the app's tools has run. */
class ModelException extends RuntimeException
{
    /** @var list<ToolCall> The calls that ran before the failure, those of nested runs and earlier turns among them. */
    public array $toolCalls = [];

    /** Spent up to the failure, counted as the calls are. A Model sets the two to what its failed request cost. */
    public int $inputTokens = 0;

    public int $outputTokens = 0;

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
        return new self("{$problem} See `model` in config/skills.php, or the arguments of Skills::model().");
    }

    public static function garbled(string $problem): self
    {
        return new self("The model's reply is garbled: {$problem}", retryable: true);
    }

    public static function tooManyCalls(int $calls, int $limit): self
    {
        return new self(
            "The model asked for {$calls} calls at once, and skills.model.max_calls allows {$limit}. None ran.",
        );
    }

    public static function misfit(string $problems): self
    {
        return new self("The model's answer did not fit the procedure's schema, twice. {$problems}", retryable: true);
    }
}
