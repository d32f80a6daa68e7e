<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Messages\Call;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\ModelRequest;
use Skillet\Laravel\Support\Settings;
use Skillet\LoadSkill;
use Skillet\SkillException;

/** Shows a prompt to a model until it has chosen. It runs no tool but the extension's, and fires no event. */
final readonly class Trial
{
    /** @param ModelRequest $opening What a conversation sends first. Each prompt takes the place of its messages. */
    public function __construct(
        private Model $model,
        private ModelRequest $opening,
        private LoadSkill $tool,
    ) {}

    /**
     * @return list<string> The skills that it loaded. The tokens go on the verdict.
     * @throws ModelException|SkillException
     */
    public function choice(Verdict $verdict): array
    {
        $messages = [new Message('user', $verdict->case->prompt)];
        for ($steps = max(1, Settings::integer('model.max_steps', 10)); $steps > 0; $steps--) {
            $reply = $this->model->complete(
                new ModelRequest(
                    $this->opening->system,
                    $messages,
                    $this->opening->tools,
                    $this->opening->model,
                    $this->opening->options,
                    $this->opening->headers,
                ),
            );
            $verdict->inputTokens += $reply->inputTokens;
            $verdict->outputTokens += $reply->outputTokens;
            if ($reply->calls === [] && $reply->content === '' && $reply->finishReason !== FinishReason::Stop) {
                throw new SkillException("The model's reply ended ({$reply->finishReason->name}) before it chose.");
            }

            [$loaded, $answers] = $this->answer($reply->calls);
            if ($loaded !== [] || !in_array(SkillTool::NAME, array_column($reply->calls, 'name'), strict: true)) {
                return $loaded;
            }
            array_push($messages, $reply->message(), ...$answers);
        }

        return [];
    }

    /**
     * @param list<Call> $calls
     * @return array{list<string>, list<Message>} The skills that they load, and an answer to each.
     */
    private function answer(array $calls): array
    {
        $loaded = [];
        $answers = [];
        foreach ($calls as $call) {
            if ($call->name !== SkillTool::NAME) {
                $answers[] = Message::answering($call, 'This tool is not available.');
                continue;
            }
            $reply = $this->tool->call(Call::decode($call->arguments) ?? []);
            if ($reply->code === 'unavailable') {
                throw new SkillException($reply->text);
            }
            if ($reply->kind === 'instructions') {
                $loaded[] = (string) $reply->skill;
            }
            $answers[] = Message::answering($call, $reply->text);
        }

        return [array_values(array_unique($loaded)), $answers];
    }
}
