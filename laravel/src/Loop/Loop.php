<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Generator;
use Skillet\Laravel\ApprovalException;
use Skillet\Laravel\Messages\History;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Result;
use Skillet\Laravel\TextDelta;
use Skillet\Laravel\ToolCall;

/**
 * The one tool-calling loop, under conversations and procedures alike. It is a generator, so a stream passes its events
 * on and a prompt only waits for its result. However a run ends, even by being dropped, it leaves a valid history.
 */
final readonly class Loop
{
    private Steps $steps;

    /**
     * @param Closure(): Step $nextStep
     * @param array<string, mixed> $meta
     */
    public function __construct(
        private RunScope $scope,
        private History $history,
        Closure $nextStep,
        array $meta = [],
        bool $streams = false,
    ) {
        $this->steps = new Steps($scope, $history, $nextStep, new Replies($scope, $streams), $meta);
    }

    /** @param Generator<int, TextDelta|ToolCall, mixed, Result> $run */
    public static function finish(Generator $run): Result
    {
        while ($run->valid()) {
            $run->next();
        }

        return $run->getReturn();
    }

    /** @return Generator<int, TextDelta|ToolCall, mixed, Result> */
    public function prompt(Message $prompt): Generator
    {
        return $this->run(function (bool $decidesPause) use ($prompt): Generator {
            $this->history
                ->draft()
                ->answerRest(
                    $decidesPause
                        ? 'This call did not run: it was denied, since the user went on without approving.'
                        : 'This call was decided elsewhere, and its result is not known. It may have run.',
                );
            $this->history->draft()->add($prompt);

            return $this->steps->take();
        });
    }

    /**
     * @param array<mixed> $decisions By call id.
     * @return Generator<int, TextDelta|ToolCall, mixed, Result>
     */
    public function resume(array $decisions): Generator
    {
        return $this->run(function (bool $decidesPause) use ($decisions): Generator {
            $pause = $this->history->pause() ?? throw ApprovalException::nothingPending();
            if (!$decidesPause) {
                throw ApprovalException::alreadyDecided();
            }

            return $this->steps->afterPause($pause, $pause->decide($decisions));
        });
    }

    /**
     * @param Closure(bool): Generator<int, TextDelta|ToolCall, mixed, Result> $start Told whether this run is the one to decide a pause.
     * @return Generator<int, TextDelta|ToolCall, mixed, Result>
     */
    private function run(Closure $start): Generator
    {
        $this->history->begin();
        $pause = $this->history->pause();
        $decidesPause = false;
        try {
            $decidesPause = $pause !== null && Approvals::spend($pause);
            $events = $start($decidesPause);
            yield from $events;

            return $events->getReturn();
        } catch (ModelException $failure) {
            $this->scope->tally->writeTo($failure);

            throw $failure;
        } finally {
            $this->history->end();
            $left = $this->history->pause();
            if ($decidesPause && $left !== null && $left === $pause) {
                Approvals::release($left);
            }
            $this->scope->end(paused: $left !== null && $left->runId === $this->scope->run?->id);
        }
    }
}
