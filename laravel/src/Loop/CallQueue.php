<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Generator;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Messages\Call;
use Skillet\Laravel\Messages\History;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\Messages\Pause;
use Skillet\Laravel\ToolCall;
use Throwable;

/** Takes the calls of one reply in order: each is refused, run, or left waiting for a person. */
final readonly class CallQueue
{
    /** @param list<Call> $beforePause This prompt's calls up to its last pause. */
    public function __construct(
        private Toolbox $toolbox,
        private ToolRunner $runner,
        private RunScope $scope,
        private History $history,
        private array $beforePause,
    ) {}

    /**
     * @param list<Call> $calls
     * @param array<array-key, bool> $decisions A person's, by call id.
     * @return Generator<int, ToolCall, mixed, Pause|null> Yields each call that has run.
     */
    public function work(array $calls, array $decisions = []): Generator
    {
        foreach ($calls as $position => $call) {
            $verdict = $this->judge($call, $decisions[$call->id] ?? null);
            if ($verdict === FinishReason::Approval) {
                return $this->pause(array_slice($calls, $position));
            }
            if ($verdict instanceof CheckedCall) {
                yield $this->runner->run($call, $verdict);
                continue;
            }
            $this->history->draft()->add(Message::answering($call, $verdict));
        }

        return null;
    }

    /** @return CheckedCall|FinishReason::Approval|string What to run, a pause, or why it does not run. */
    private function judge(Call $call, ?bool $isApproved): CheckedCall|FinishReason|string
    {
        if ($isApproved === false) {
            return "Tool [{$call->name}] did not run: a person denied this call.";
        }
        try {
            $checked = $this->toolbox->check($call);
            if (is_string($checked) || $isApproved === true || !$checked->needsApproval($this->scope->setup->values)) {
                return $checked;
            }
        } catch (Throwable $failure) {
            $this->runner->report($failure);

            return "Tool [{$call->name}] failed.";
        }
        if ($this->scope->run?->procedure === null) {
            return FinishReason::Approval;
        }
        $this->scope->tally->fellShort(FinishReason::Approval);

        return "Tool [{$call->name}] did not run: this call needs a person's approval, which cannot be given here.";
    }

    /**
     * The later calls that need approval are asked about at once, so that a person decides a reply's calls together.
     *
     * @param list<Call> $waiting
     */
    private function pause(array $waiting): Pause
    {
        $pendingIds = [];
        foreach ($waiting as $position => $call) {
            $checked =
                $position === 0 || $this->judge($call, null) === FinishReason::Approval
                    ? $this->toolbox->check($call)
                    : null;
            if ($checked instanceof CheckedCall) {
                $waiting[$position] = $checked->asChecked();
                // Some providers use an id again. A second click on the last approval must not approve this call too.
                $uses = count(array_keys(array_column($this->beforePause, 'id'), $call->id, true));
                $pendingIds[$uses > 0 ? "{$call->id}-{$uses}" : $call->id] = $call->id;
            }
        }

        return new Pause(bin2hex(random_bytes(16)), (string) $this->scope->run?->id, $waiting, $pendingIds);
    }
}
