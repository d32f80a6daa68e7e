<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Illuminate\Validation\ValidationException;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\Messages\Call;
use Skillet\Laravel\Messages\History;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\StandIn;
use Skillet\Laravel\Support\Settings;
use Skillet\Laravel\ToolCall;
use Stringable;
use Throwable;

/** Runs the tools of one step, and writes their results into the history. */
final class ToolRunner
{
    private int $resultBytes = 0;

    public function __construct(
        private readonly RunScope $scope,
        private readonly History $history,
        private readonly Model $model,
    ) {}

    public function run(Call $call, CheckedCall $checked): ToolCall
    {
        $failure = null;
        $before = count($this->scope->tally->calls);
        try {
            $answer = CallingRun::during($this->scope, fn(): Message => $this->answer($call, $checked->tool->handle(
                $checked->arguments,
                $this->scope->setup->values,
            )));
        } catch (Throwable $failure) {
            $answer = Message::answering($call, self::explain(
                $call,
                $failure,
                array_slice($this->scope->tally->calls, $before),
            ));
        }
        $ran = new ToolCall($call->name, $checked->arguments, $call->id, $answer->content, $failure !== null);
        $this->scope->tally->record($ran);
        $this->history->draft()->add($answer);
        // The next prompt has to know of a refund, even if this one fails. Loading a skill changes nothing.
        if (!$checked->tool instanceof SkillLoader) {
            $this->history->keepDraft();
        }
        if ($failure !== null && !$failure instanceof ValidationException) {
            $this->report($failure);
        }

        return $ran;
    }

    /** Told only that a nested run had failed, a model would start it again and repeat what its tools did. So that ends the prompt. */
    public function report(Throwable $failure): void
    {
        if (
            $failure instanceof ModelException
            || $this->model instanceof StandIn && $this->model->failsTestOn($failure)
        ) {
            throw $failure;
        }
        report($failure);
    }

    private function answer(Call $call, string|Stringable $result): Message
    {
        $text = (string) $result;
        $limit = Settings::integer('model.max_result_bytes', 2 * 1024 * 1024);
        if (($this->resultBytes + strlen($text)) > $limit) {
            return Message::answering(
                $call,
                "Tool [{$call->name}] ran, but its result of "
                . strlen($text)
                . " bytes is left out: the results of one step may hold {$limit} bytes. Ask for less at once.",
            );
        }
        $this->resultBytes += strlen($text);
        if (!$result instanceof SkillText) {
            return Message::answering($call, $text);
        }
        ($result->announce)();

        return Message::answering($call, $text, $result->mark);
    }

    /**
     * Any other exception's message may hold what no model should see.
     *
     * @param list<ToolCall> $nested
     */
    private static function explain(Call $call, Throwable $failure, array $nested): string
    {
        $names = implode(', ', array_column($nested, 'name'));

        return match (true) {
            $failure instanceof ValidationException => "Tool [{$call->name}] refused its arguments. "
                . implode(' ', $failure->validator->errors()->all()),
            $nested !== [] => "Tool [{$call->name}] failed, after these calls had run inside it: {$names}.",
            default => "Tool [{$call->name}] failed.",
        };
    }
}
