<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use ReflectionMethod;
use Skillet\Laravel\Contracts\HasStructuredOutput;
use Skillet\Laravel\Loop\Schema;
use Skillet\Laravel\Loop\Step;
use Skillet\Laravel\Loop\ToolRegistry;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Result;
use Skillet\Laravel\Support\Json;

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
        // A copy, so that a caller who keeps it does not keep this run open. See EarlierTurns.
        return clone $this->turn($context, $this->prompt($context));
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
        $turn = new Turn($this->name(), $context);
        $step = new Step(
            [$this->preamble(), $procedure ?? $this->procedure()],
            app(ToolRegistry::class)->resolveAll($this->tools()),
            $this instanceof HasStructuredOutput ? new Schema($this->schema(...)) : null,
        );
        $take = static fn(): Result => $turn->take($step, $prompt);

        return (new ReflectionMethod($this, 'run'))->class === self::class
            ? $take()
            : EarlierTurns::of($this, $context, [$prompt, $procedure])->followedBy($take, $turn->scope->tally);
    }
}
