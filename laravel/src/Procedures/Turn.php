<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Skillet\Laravel\Loop\CallingRun;
use Skillet\Laravel\Loop\Loop;
use Skillet\Laravel\Loop\RunScope;
use Skillet\Laravel\Loop\RunSetup;
use Skillet\Laravel\Loop\Step;
use Skillet\Laravel\Messages\History;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\Result;
use Skillet\Laravel\UnavailableException;

/** One run of the loop for a procedure, with what its context gives it. */
final readonly class Turn
{
    public RunScope $scope;

    /** @throws UnavailableException If the procedure is disabled. */
    public function __construct(
        private string $procedure,
        private ProcedureContext $context,
    ) {
        $own = RunSetup::of($context->values, $context->model, $context->options, $context->headers);
        $this->scope = RunScope::start(
            $own->over($context->conversation->setup ?? $context->caller?->setup),
            $context->conversation?->skillSet,
            $context->caller ?? CallingRun::current(),
            $procedure,
        );
        if ($this->scope->disabled()->has($procedure)) {
            throw UnavailableException::disabled($procedure);
        }
    }

    public function take(Step $step, string $prompt): Result
    {
        $history = $this->context->conversation->messages ?? new History();
        $loop = new Loop(
            $this->scope,
            $this->context->persist ? $history : $history->copy(),
            static fn(): Step => $step,
            ['skill' => $this->procedure],
        );

        return Loop::finish($loop->prompt(new Message('user', $prompt)));
    }
}
