<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use Skillet\Laravel\Conversations\ConversationSkills;
use Skillet\Laravel\Conversations\Equipment;
use Skillet\Laravel\Conversations\NamedAgent;
use Skillet\Laravel\Conversations\SkillContext;
use Skillet\Laravel\Loop\Loop;
use Skillet\Laravel\Loop\Message;
use Skillet\Laravel\Loop\Step;
use Skillet\Laravel\Loop\StoredHistory;
use Skillet\Laravel\Loop\Turn;

/** Start one with Skills::conversation(). */
final readonly class Conversation
{
    /**
     * @internal
     * @param array<array-key, NamedAgent> $agents
     */
    public function __construct(
        private string $instructions,
        /** @internal */
        public SkillContext $context,
        /** @internal */
        public Equipment $equipment,
        private array $agents,
    ) {}

    /** @throws ModelException */
    public function prompt(string $prompt): Result
    {
        return $this->loop()->run(new Message('user', $prompt));
    }

    /**
     * Runs a skill at a user's request, with the arguments in the place of $ARGUMENTS.
     *
     * @throws UnavailableException|ModelException
     */
    public function invoke(string $skill, string $arguments = ''): Result
    {
        return $this->loop()->run($this->context->invocation($skill, $arguments), ['skill' => $skill]);
    }

    /** A new conversation as one of the named agents. It starts with this one's skills, switches, tools and values. */
    public function agent(string $name): self
    {
        $agent = $this->agents[$name] ?? throw UnavailableException::unknown('Agent', $name, array_keys($this->agents));

        return new self($agent->prompt, $this->context->fork($agent->skills), $this->equipment, $this->agents);
    }

    /** @return list<NamedAgent> */
    public function agents(): array
    {
        return array_values($this->agents);
    }

    public function skills(): ConversationSkills
    {
        return new ConversationSkills($this->context);
    }

    /** @return array{version: int, messages: list<array<mixed>>} Plain, for the app to store. */
    public function history(): array
    {
        return StoredHistory::write($this->context->history);
    }

    private function loop(): Loop
    {
        $turn = new Turn($this->equipment->values, $this->equipment->model, $this);

        return new Loop($turn, $this->context->history, function (): Step {
            $loader = $this->context->loader();

            return new Step(
                [$this->instructions, $loader?->systemPrompt() ?? '', ...$this->context->preloaded()],
                $loader === null ? $this->equipment->tools : [$loader, ...$this->equipment->tools],
            );
        });
    }
}
