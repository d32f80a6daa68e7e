<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Generator;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Messages\History;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\Messages\Pause;
use Skillet\Laravel\Messages\Transcript;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Result;
use Skillet\Laravel\Support\Settings;
use Skillet\Laravel\TextDelta;
use Skillet\Laravel\ToolCall;

/** Asks the model and runs its calls, step after step, until it answers or a call has to wait. */
final class Steps
{
    /** @var list<ToolCall> This run's own, without those of nested runs. */
    private array $ran = [];

    /**
     * @param Closure(): Step $next
     * @param array<string, mixed> $meta
     */
    public function __construct(
        private readonly RunScope $scope,
        private readonly History $history,
        private readonly Closure $next,
        private readonly Replies $replies,
        private readonly array $meta,
    ) {}

    /**
     * @param array<array-key, bool> $decisions
     * @return Generator<int, TextDelta|ToolCall, mixed, Result>
     */
    public function afterPause(Pause $pause, array $decisions): Generator
    {
        $again = yield from $this->collect($this->queue(new Toolbox(($this->next)()->tools, $this->scope))->work(
            $pause->waiting,
            $decisions,
        ));

        return $again === null ? yield from $this->take() : $this->result('', FinishReason::Approval, $again);
    }

    /** @return Generator<int, TextDelta|ToolCall, mixed, Result> */
    public function take(): Generator
    {
        for ($left = Settings::integer('model.max_steps', 10); true; $left--) {
            $step = ($this->next)();
            $toolbox = new Toolbox($step->tools, $this->scope);
            // The model would never see the results of its last step's calls.
            $isLast = $left <= 1;
            $reply = yield from $this->replies->to($step->request(
                $this->history->draft(),
                $toolbox,
                $this->scope->setup,
                $isLast,
            ));
            if ($isLast && $step->tools !== []) {
                $this->scope->tally->fellShort(FinishReason::MaxSteps);
            }
            if ($reply->calls === [] || $isLast) {
                return yield from $this->conclude($step, $toolbox, $reply);
            }
            $this->history->draft()->add($reply->message());
            $pause = yield from $this->collect($this->queue($toolbox)->work($reply->calls));
            if ($pause !== null) {
                return $this->result($reply->content, FinishReason::Approval, $pause);
            }
        }
    }

    /** @return Generator<int, TextDelta, mixed, Result> */
    private function conclude(Step $step, Toolbox $toolbox, Completion $reply): Generator
    {
        $data = $step->output === null ? null : StructuredAnswer::read($this->answer($reply->content), $step->output);
        if ($step->output !== null && is_string($data)) {
            // The history keeps only the answer that counts.
            $aside = clone $this->history->draft();
            self::addLast($aside, $reply);
            $aside->add(new Message('user', StructuredAnswer::correction($data)));
            $reply = yield from $this->replies->to($step->request(
                $aside,
                $toolbox,
                $this->scope->setup,
                mustAnswer: true,
            ));
            $data = StructuredAnswer::read($reply->content, $step->output);
        }
        if (is_string($data)) {
            throw ModelException::misfit($data);
        }
        self::addLast($this->history->draft(), $reply);

        return $this->result(
            $reply->content,
            $reply->calls === [] ? $reply->finishReason : FinishReason::MaxSteps,
            data: $data,
        );
    }

    private static function addLast(Transcript $transcript, Completion $reply): void
    {
        $transcript->add($reply->message());
        $transcript->answerRest('This call did not run: the step limit was reached.');
    }

    private function queue(Toolbox $toolbox): CallQueue
    {
        return new CallQueue(
            $toolbox,
            new ToolRunner($this->scope, $this->history, $this->replies->model),
            $this->scope,
            $this->history,
        );
    }

    /**
     * @param Generator<int, ToolCall, mixed, Pause|null> $calls
     * @return Generator<int, ToolCall, mixed, Pause|null>
     */
    private function collect(Generator $calls): Generator
    {
        foreach ($calls as $call) {
            $this->ran[] = $call;
            yield $call;
        }

        return $calls->getReturn();
    }

    /** Some models answer beside their last call, and then have nothing to add. */
    private function answer(string $content): string
    {
        return trim($content) === '' ? $this->history->draft()->textBesideCalls() ?? $content : $content;
    }

    /** @param array<mixed>|null $data */
    private function result(string $content, FinishReason $reason, ?Pause $pause = null, ?array $data = null): Result
    {
        $this->history->commit($pause);
        $tally = $this->scope->tally;
        if ($reason !== FinishReason::Stop) {
            $tally->fellShort($reason);
        }

        return new Result(
            $this->answer($content),
            $tally->inputTokens,
            $tally->outputTokens,
            $reason,
            $this->ran,
            $this->meta,
            $data,
        );
    }
}
