<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Generator;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\Contracts\StreamingModel;
use Skillet\Laravel\Events\StepCompleted;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Models\ModelRequest;
use Skillet\Laravel\Models\StandIn;
use Skillet\Laravel\TextDelta;

/** Gets a run's replies from whichever model it has, and counts their tokens. */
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

    /** @return Generator<int, TextDelta, mixed, Completion> It yields only in a stream. */
    public function to(ModelRequest $request): Generator
    {
        $start = microtime(true);
        try {
            $pieces = $this->streams && $this->model instanceof StreamingModel ? $this->model->stream($request) : null;
            foreach ($pieces ?? [] as $piece) {
                yield new TextDelta($piece);
            }
            $reply = $pieces?->getReturn() ?? $this->model->complete($request);
        } catch (ModelException $failure) {
            if (($failure->inputTokens + $failure->outputTokens) > 0) {
                $this->spend(
                    new Completion(inputTokens: $failure->inputTokens, outputTokens: $failure->outputTokens),
                    $start,
                );
            }

            throw $failure;
        }
        $this->spend($reply, $start);
        ReplyLimits::checkCalls($reply);
        if ($this->streams && $pieces === null && $reply->content !== '') {
            yield new TextDelta($reply->message()->content);
        }

        return $reply;
    }

    private function spend(Completion $reply, float $start): void
    {
        ReplyLimits::checkTokens($reply);
        $this->scope->tally->spend($reply->inputTokens, $reply->outputTokens);
        $run = $this->scope->run;
        if ($run !== null) {
            event(
                new StepCompleted(
                    $run,
                    $reply->inputTokens,
                    $reply->outputTokens,
                    $reply->cachedTokens,
                    microtime(true) - $start,
                ),
            );
        }
    }
}
