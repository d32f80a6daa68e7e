<?php

declare(strict_types=1);

namespace Skillet\Laravel\Testing;

use Closure;
use InvalidArgumentException;
use Override;
use PHPUnit\Framework\AssertionFailedError;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Models\ModelRequest;
use Skillet\Laravel\Models\RequestedCall;
use Skillet\Laravel\Models\StandIn;
use Skillet\Laravel\Support\Json;
use Skillet\Laravel\ToolCall;
use Throwable;

/** Gives scripted replies in order, while the real loop and the real tools run. */
final class FakeModel implements StandIn
{
    /** @var list<ModelRequest> What the model was sent, one for each step. */
    public array $requests = [];

    /** @var list<mixed> */
    private readonly array $replies;

    private int $calls = 0;

    private bool $allowsToolFailures = false;

    /** @param array<mixed> $replies */
    public function __construct(array $replies)
    {
        $this->replies = array_values($replies);
    }

    /** A tool's exception is then reported and the model is told that it failed, as in production. */
    public function allowToolFailures(): self
    {
        $this->allowsToolFailures = true;

        return $this;
    }

    #[Override]
    public function failsTestOn(Throwable $failure): bool
    {
        return (
            !$this->allowsToolFailures
            || $failure instanceof OutOfReplies
            || $failure instanceof AssertionFailedError
        );
    }

    #[Override]
    public function complete(ModelRequest $request): Completion
    {
        $position = count($this->requests);
        $this->requests[] = $request;
        if ($position >= count($this->replies)) {
            throw new OutOfReplies(
                'The faked model was asked for reply '
                . ($position + 1)
                . ', but Skills::fake() was given '
                . count($this->replies)
                . '.',
            );
        }
        $reply = $this->replies[$position];
        $reply = $reply instanceof Closure ? $reply($request) : $reply;

        return match (true) {
            $reply instanceof Throwable => throw $reply,
            $reply instanceof Completion => $reply,
            is_string($reply) => new Completion($reply),
            is_array($reply) && array_is_list($reply) => new Completion(calls: array_map($this->call(...), $reply)),
            default => new Completion(calls: [$this->call($reply)]),
        };
    }

    private function call(mixed $call): RequestedCall
    {
        if (!$call instanceof ToolCall) {
            throw new InvalidArgumentException(
                'A faked reply is a string, a '
                . ToolCall::class
                . ', a list of them, an exception, a Completion or a closure, not '
                . get_debug_type($call)
                . '.',
            );
        }
        $this->calls++;

        return new RequestedCall(
            $call->id === '' ? "call_{$this->calls}" : $call->id,
            $call->name,
            Json::encode((object) $call->arguments),
        );
    }
}
