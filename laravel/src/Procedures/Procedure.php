<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Loop\History;
use Skillet\Laravel\Loop\Loop;
use Skillet\Laravel\Loop\Message;
use Skillet\Laravel\Loop\Step;
use Skillet\Laravel\Loop\ToolRegistry;
use Skillet\Laravel\Loop\Turn;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Result;
use Skillet\Laravel\Support\Json;
use Skillet\Laravel\Catalog\RequestState;
use Skillet\Laravel\UnavailableException;

/** A job that a model does one way, every time, with only the tools that the job needs. */
abstract class Procedure
{
    abstract public function name(): string;

    abstract protected function procedure(): string;

    /** For a model that chooses among procedures. */
    public function description(): string
    {
        return '';
    }

    /** @return array<string> The names of the registered tools that the model may call. */
    public function tools(): array
    {
        return [];
    }

    /** @throws ModelException */
    public function run(ProcedureContext $context): Result
    {
        return $this->turn($context, $this->prompt($context));
    }

    protected function preamble(): string
    {
        return (
            'Carry out the procedure below exactly as it is written, step by step, with only the tools you are given. '
            . 'If a step cannot be done, say so and stop.'
        );
    }

    protected function prompt(ProcedureContext $context): string
    {
        return "Run the procedure [{$this->name()}] with these arguments:\n" . Json::encode((object) $context->args);
    }

    /**
     * One run of the loop. It sees the conversation's history, and so an earlier turn only if that was persisted.
     *
     * @param string|null $procedure Stands in for procedure() on this turn.
     */
    protected function turn(ProcedureContext $context, string $prompt, ?string $procedure = null): Result
    {
        $this->ensureEnabled($context);
        $step = new Step([$this->preamble(), $procedure ?? $this->procedure()], $this->whitelistedTools());

        $conversation = $context->conversation;
        $history = $conversation->context->history ?? new History();
        $turn = new Turn(
            $context->values + ($conversation->equipment->values ?? []),
            $context->model ?? $conversation?->equipment->model,
            $conversation,
        );
        $loop = new Loop(
            $turn,
            $context->persist ? $history : new History($history->settled()),
            static fn(): Step => $step,
        );

        $calls = RequestState::current()->procedureCalls;
        try {
            return $loop->run(new Message('user', $prompt), ['skill' => $this->name()]);
        } catch (ModelException $failure) {
            $failure->toolCalls = [...($calls[$context] ?? []), ...$failure->toolCalls];
            throw $failure;
        } finally {
            $calls[$context] = [...($calls[$context] ?? []), ...$turn->allCalls];
        }
    }

    /**
     * @internal
     * @return list<Tool>
     */
    protected function whitelistedTools(): array
    {
        return app(ToolRegistry::class)->resolveAll($this->tools());
    }

    /** @internal */
    protected function ensureEnabled(ProcedureContext $context): void
    {
        $disabled = [...RequestState::current()->disabled(), ...($context->conversation?->skills()->disabled() ?? [])];
        if (in_array($this->name(), $disabled, strict: true)) {
            throw UnavailableException::disabled($this->name());
        }
    }
}
