<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Exception;
use SensitiveParameter;
use Skillet\Laravel\ModelException;

/** One attempt failed. It quotes the provider, who may echo a key, so it never leaves the driver. */
final class Failure extends Exception
{
    private const array OUT_OF_CREDIT = ['insufficient_quota', 'exceeded_current_quota_error'];

    /**
     * @param bool $retryable Whether the app may usefully try again.
     * @param bool $repeats Whether the driver does so itself.
     */
    private function __construct(
        string $problem,
        private readonly string $quoted = '',
        private readonly ?int $status = null,
        private readonly bool $retryable = true,
        public readonly bool $repeats = false,
    ) {
        parent::__construct($problem);
    }

    /** A request that timed out may still be running, and be paid for, so only the app repeats it. */
    public static function unreachable(string $cause): self
    {
        return new self('The model did not answer', $cause);
    }

    public static function unreadable(string $reply): self
    {
        return new self("The model's answer is not a chat completion", $reply, 200);
    }

    public static function cutOff(): self
    {
        return new self("The model's stream was cut off before its end.", status: 200);
    }

    public static function gaveUp(string $finishReason): self
    {
        return new self('The model failed to finish its reply', $finishReason, 200, repeats: true);
    }

    public static function tooLarge(int $limit): self
    {
        return new self(
            "The model's reply is longer than the {$limit} bytes that skills.model.max_reply_bytes allows.",
            retryable: false,
        );
    }

    /**
     * @param mixed $error The `error` of the reply, in any provider's form.
     * @param string $reply Quoted if the error has no message.
     */
    public static function refused(int $status, mixed $error, string $reply): self
    {
        $code = data_get($error, 'code');
        $labels = array_filter([$code, data_get($error, 'type')], is_string(...));
        $message = data_get($error, 'message') ?? $error;
        // OpenRouter has sent its 200 before it knows, and puts the true status in the error.
        $inner = filter_var($code, FILTER_VALIDATE_INT, ['options' => ['min_range' => 400, 'max_range' => 599]]);
        $status = $status < 300 && $inner !== false ? $inner : $status;
        $isFinal = array_intersect($labels, self::OUT_OF_CREDIT) !== [];
        $passes = in_array($status, [408, 429], strict: true) || $status >= 500 || $code === 'tool_use_failed';

        return new self(
            "The model's provider answered with " . ($status < 300 ? 'an error' : "status {$status}"),
            is_string($message) ? $message : $reply,
            $status,
            retryable: !$isFinal && ($passes || $status < 300),
            repeats: !$isFinal && $passes,
        );
    }

    public function toException(#[SensitiveParameter] Provider $provider): ModelException
    {
        return new ModelException(
            rtrim("{$this->message}: {$provider->quote($this->quoted)}", ': '),
            $this->retryable,
            $this->status,
        );
    }
}
