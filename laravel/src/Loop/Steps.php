<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Generator;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Messages\Call;
use Skillet\Laravel\Messages\History;
use Skillet\Laravel\Messages\Pause;
use Skillet\Laravel\Messages\Transcript;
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

    /** @var list<Call> */
    private array $beforePause = [];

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
        $this->beforePause = array_merge(...array_column($this->history->draft()->backToPrompt(), 'calls'));
        $calls = $this->work(new Toolbox(($this->next)()->tools, $this->scope), $pause->waiting, $decisions);
        yield from $calls;
        if ($calls->getReturn() !== null) {
            return $this->result('', FinishReason::Approval, $calls->getReturn());
        }
        $events = $this->take();
        yield from $events;

        return $events->getReturn();
    }

    /** @return Generator<int, TextDelta|ToolCall, mixed, Result> */
    public function take(): Generator
    {
        for ($left = Settings::integer('model.max_steps', 10); true; $left--) {
            $step = ($this->next)();
            $toolbox = new Toolbox($step->tools, $this->scope);
            $ask = fn(Transcript $transcript, bool $mustAnswer = true): Generator => $this->replies->to($step->request(
                $transcript,
                $toolbox,
                $this->scope->setup,
                $mustAnswer,
            ));
            $isLast = $left <= 1;
            $text = $ask($this->history->draft(), $isLast);
            yield from $text;
            $reply = $text->getReturn();
            if ($isLast && $step->tools !== []) {
                $this->scope->tally->fellShort(FinishReason::MaxSteps);
            }
            if ($reply->calls === [] || $isLast) {
                return $this->conclude($reply, $step->output, $ask);
            }
            $this->history->draft()->add($reply->message());
            $calls = $this->work($toolbox, $reply->calls);
            yield from $calls;
            if ($calls->getReturn() !== null) {
                return $this->result($reply->content, FinishReason::Approval, $calls->getReturn());
            }
        }
    }

    /** @param Closure(Transcript): Generator<int, TextDelta, mixed, Completion> $ask */
    private function conclude(Completion $reply, ?Schema $output, Closure $ask): Result
    {
        // Only a procedure has a schema, and a procedure does not stream.
        $again = static fn(Transcript $aside): Completion => $ask($aside)->getReturn();
        $structured = $output === null
            ? null
            : StructuredAnswer::from($reply, $output, $this->history->draft(), $again);
        $reply = $structured->reply ?? $reply;
        $this->history->draft()->addLastReply($reply->message());

        return $this->result(
            $reply->content,
            $reply->calls === [] ? $reply->finishReason : FinishReason::MaxSteps,
            data: $structured?->data,
        );
    }

    /**
     * @param list<Call> $calls
     * @param array<array-key, bool> $decisions
     * @return Generator<int, ToolCall, mixed, Pause|null>
     */
    private function work(Toolbox $toolbox, array $calls, array $decisions = []): Generator
    {
        $runner = new ToolRunner($this->scope, $this->history, $this->replies->model);
        $work = (new CallQueue($toolbox, $runner, $this->scope, $this->history, $this->beforePause))->work(
            $calls,
            $decisions,
        );
        foreach ($work as $call) {
            $this->ran[] = $call;
            yield $call;
        }

        return $work->getReturn();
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
            $this->history->draft()->answer($content),
            $tally->inputTokens,
            $tally->outputTokens,
            $reason,
            $this->ran,
            $this->meta,
            $data,
        );
    }
}
