<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use Closure;
use Generator;
use Illuminate\Contracts\Support\Responsable;
use Illuminate\Http\Request;
use IteratorAggregate;
use LogicException;
use Override;
use Skillet\Laravel\Conversations\ServerSentEvents;
use Symfony\Component\HttpFoundation\StreamedResponse;
use Throwable;

/**
 * A prompt that runs as it is read, once. Leaving it early ends the prompt as a failure would.
 *
 * @implements IteratorAggregate<int, TextDelta|ToolCall>
 */
final class Stream implements IteratorAggregate, Responsable
{
    private Result|Throwable|null $outcome = null;

    /** @var list<Closure(?Result): mixed> */
    private array $callbacks = [];

    /**
     * @internal
     * @param Generator<int, TextDelta|ToolCall, mixed, Result>|null $run Null once it is being read.
     * @param Closure(): list<ToolCall> $pending
     */
    public function __construct(
        private ?Generator $run,
        private readonly Closure $pending,
    ) {}

    /**
     * The place to store the history.
     *
     * @param Closure(?Result): mixed $callback Runs however the stream ends. It gets null if it failed or was left.
     */
    public function finally(Closure $callback): self
    {
        $this->callbacks[] = $callback;

        return $this;
    }

    /**
     * @return Generator<int, TextDelta|ToolCall>
     * @throws ModelException
     */
    #[Override]
    public function getIterator(): Generator
    {
        $run = $this->run ?? throw new LogicException('A stream can be read only once.');
        $this->run = null;
        try {
            foreach ($run as $event) {
                yield $event;
            }
            $this->outcome = $run->getReturn();
        } catch (Throwable $failure) {
            $this->outcome = $failure;

            throw $failure;
        } finally {
            // Dropping the run is what ends it, and the callbacks have to see the history after that.
            unset($run);
            foreach ($this->callbacks as $callback) {
                $callback($this->outcome instanceof Result ? $this->outcome : null);
            }
        }
    }

    /**
     * It reads the stream if nothing has.
     *
     * @throws ModelException
     */
    public function result(): Result
    {
        if ($this->run !== null) {
            iterator_count($this);
        }

        return $this->outcome instanceof Result
            ? $this->outcome
            : throw $this->outcome ?? new LogicException('This stream has no result: it was not read to its end.');
    }

    /** @param Request $request */
    #[Override]
    public function toResponse(mixed $request): StreamedResponse
    {
        return ServerSentEvents::response($this, $this->pending);
    }
}
