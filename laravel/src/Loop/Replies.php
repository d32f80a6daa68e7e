<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Generator;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\Contracts\StreamingModel;
use Skillet\Laravel\Events\StepCompleted;
use Skillet\Laravel\Messages\ModelJson;
use Skillet\Laravel\Messages\RequestedCall;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Models\ModelRequest;
use Skillet\Laravel\Models\StandIn;
use Skillet\Laravel\Support\Settings;
use Skillet\Laravel\TextDelta;

/** Gets a run's replies from whichever model it has, counts their tokens, and holds them to the limits. */
final readonly class Replies
{
    public Model $model;

    public function __construct(
        private RunScope $scope,
        private bool $streams,
    ) {
        $bound = app(Model::class);
        $this->model = $bound instanceof StandIn ? $bound : $scope->setup->driver ?? $bound;
    }

    /** @return Generator<int, TextDelta, mixed, Completion> */
    public function to(ModelRequest $request): Generator
    {
        $start = hrtime(true);
        $inPieces = $this->streams && $this->model instanceof StreamingModel;
        try {
            $reply = $inPieces
                ? yield from self::deltas($this->model->stream($request))
                : $this->model->complete($request);
        } catch (ModelException $failure) {
            if ($failure->inputTokens > 0 || $failure->outputTokens > 0) {
                $this->spend(
                    new Completion(inputTokens: $failure->inputTokens, outputTokens: $failure->outputTokens),
                    $start,
                );
            }

            throw $failure;
        }
        $this->spend($reply, $start);
        self::check($reply->calls);
        if ($this->streams && !$inPieces && $reply->content !== '') {
            yield new TextDelta(mb_scrub($reply->content, 'UTF-8'));
        }

        return $reply;
    }

    /**
     * @param Generator<int, string, mixed, Completion> $pieces
     * @return Generator<int, TextDelta, mixed, Completion>
     */
    private static function deltas(Generator $pieces): Generator
    {
        // Not a foreach, which refuses a generator that has already ended.
        for (; $pieces->valid(); $pieces->next()) {
            yield new TextDelta((string) $pieces->current());
        }

        return $pieces->getReturn();
    }

    private function spend(Completion $reply, int|float $start): void
    {
        if (max(abs($reply->inputTokens), abs($reply->outputTokens)) > Completion::MAX_TOKENS) {
            throw ModelException::garbled('it counts more tokens than any reply has.');
        }
        $this->scope->tally->spend($reply->inputTokens, $reply->outputTokens);
        if ($this->scope->run !== null) {
            $seconds = (hrtime(true) - $start) / 1e9;
            event(
                new StepCompleted(
                    $this->scope->run,
                    $reply->inputTokens,
                    $reply->outputTokens,
                    $reply->cachedTokens,
                    $seconds,
                ),
            );
        }
    }

    /** @param list<RequestedCall> $calls */
    private static function check(array $calls): void
    {
        $limit = Settings::integer('model.max_calls', 64);
        if (count($calls) > $limit) {
            throw ModelException::tooManyCalls(count($calls), $limit);
        }
        foreach ($calls as $call) {
            if (!ModelJson::isFinite(RequestedCall::parse($call->arguments))) {
                throw ModelException::garbled("a call's arguments hold a number that is too large for any tool.");
            }
        }
    }
}
