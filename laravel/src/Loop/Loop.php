<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\ModelRequest;
use Skillet\Laravel\Models\RequestedCall;
use Skillet\Laravel\Result;
use Skillet\Laravel\Catalog\RequestState;
use Skillet\Laravel\Support\Settings;

/** The one tool-calling loop, under conversations and procedures alike. */
final readonly class Loop
{
    /** @param Closure(): Step $nextStep */
    public function __construct(
        private Turn $turn,
        private History $history,
        private Closure $nextStep,
    ) {}

    /** @param array<string, mixed> $meta */
    public function run(Message $prompt, array $meta = []): Result
    {
        $state = RequestState::current();
        $this->turn->parent = $state->turn;
        $state->turn = $this->turn;
        try {
            [$content, $reason] = $this->history->transaction(fn(): array => $this->converse($prompt));
        } catch (ModelException $failure) {
            $failure->toolCalls = $this->turn->allCalls;
            throw $failure;
        } finally {
            $state->turn = $this->turn->parent;
        }

        return new Result(
            $content,
            $this->turn->inputTokens,
            $this->turn->outputTokens,
            $reason,
            $this->turn->ownCalls,
            $meta,
        );
    }

    /** @return array{string, FinishReason} */
    private function converse(Message $prompt): array
    {
        $model = app(Model::class);
        $stepsLeft = Settings::integer('model.max_steps', 10);
        $this->history->add($prompt);

        while (true) {
            $step = ($this->nextStep)();
            $toolbox = new Toolbox($step->tools);
            $reply = $model->complete(
                new ModelRequest($step->system, $this->history->all(), $toolbox->definitions(), $this->turn->model),
            );
            $this->turn->spend($reply->inputTokens, $reply->outputTokens);

            $calls = array_map(static fn(RequestedCall $call): RequestedCall => $call->forHistory(), $reply->calls);
            $this->history->add(new Message('assistant', $reply->content, $calls));
            if ($calls === []) {
                return [$reply->content, $reply->finishReason];
            }

            // The model would never see the results of its last step's calls, so they do not run.
            $isLast = --$stepsLeft <= 0;
            foreach ($reply->calls as $call) {
                $this->history->add(
                    $isLast
                        ? Toolbox::answer($call, 'This call did not run: the step limit was reached.')
                        : $toolbox->execute($call, $this->turn),
                );
            }
            if ($isLast) {
                return [$reply->content, FinishReason::MaxSteps];
            }
        }
    }
}
