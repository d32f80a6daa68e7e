<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use Closure;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Conversations\ConversationSkills;
use Skillet\Laravel\Conversations\NamedAgent;
use Skillet\Laravel\Conversations\ShownSkills;
use Skillet\Laravel\Loop\CallingRun;
use Skillet\Laravel\Loop\Loop;
use Skillet\Laravel\Loop\RunScope;
use Skillet\Laravel\Loop\RunSetup;
use Skillet\Laravel\Loop\SkillSet;
use Skillet\Laravel\Loop\Step;
use Skillet\Laravel\Loop\Toolbox;
use Skillet\Laravel\Messages\Call;
use Skillet\Laravel\Messages\History;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\Messages\StoredHistory;
use Skillet\Laravel\Models\ModelRequest;

/**
 * Start one with Skills::conversation().
 *
 * @mago-expect lint:too-many-methods The public API.
 */
final readonly class Conversation
{
    /** @internal With the skill set and the setup, what a procedure takes from a conversation. */
    public History $messages;

    /** @internal */
    public SkillSet $skillSet;

    /**
     * @internal
     * @param list<Tool> $tools
     * @param array<array-key, NamedAgent> $agents
     * @param Closure(string): bool $isProcedure
     */
    public function __construct(
        private string $instructions,
        private ShownSkills $shown,
        /** @internal */
        public RunSetup $setup,
        private array $tools,
        private array $agents,
        private Closure $isProcedure,
    ) {
        $this->messages = $shown->history;
        $this->skillSet = $shown->set;
    }

    /** @throws ModelException */
    public function prompt(string $prompt): Result
    {
        return Loop::finish($this->loop($this->scope())->prompt(new Message('user', $prompt)));
    }

    /** Nothing is sent until the stream is read. */
    public function stream(string $prompt): Stream
    {
        return new Stream(
            $this->loop($this->scope(), streams: true)->prompt(new Message('user', $prompt)),
            $this->pending(...),
        );
    }

    /**
     * Runs a skill at a user's request, with the arguments filled in.
     *
     * @throws UnavailableException|ModelException
     */
    public function invoke(string $skill, string $arguments = ''): Result
    {
        $scope = $this->scope();

        return Loop::finish($this->loop($scope, ['skill' => $skill])->prompt($this->shown->invocation(
            $skill,
            $arguments,
            $scope->run,
        )));
    }

    /** @return list<ToolCall> The calls that wait for approval. */
    public function pending(): array
    {
        return array_map(
            static fn(Call $call): ToolCall => new ToolCall(
                $call->name,
                Call::decode($call->arguments) ?? [],
                $call->id,
            ),
            $this->messages->pause()?->pending() ?? [],
        );
    }

    /**
     * @param array<mixed> $decisions True or false, by call id. A pending call that is left out is denied.
     * @throws ApprovalException|ModelException
     */
    public function resume(array $decisions): Result
    {
        return Loop::finish($this->loop($this->scope($this->messages->pause()?->runId))->resume($decisions));
    }

    /** Drops all but the last prompts, each with everything that came of it. */
    public function keepLast(int $prompts): void
    {
        $this->messages->keepLast($prompts);
    }

    /** A new conversation as one of the named agents. It starts with this one's skills, switches, tools and values. */
    public function agent(string $name): self
    {
        $agent = $this->agents[$name] ?? throw UnavailableException::unknown('Agent', $name, array_keys($this->agents));

        return new self(
            $agent->prompt,
            $this->shown->fork($agent->skills),
            $this->setup,
            $this->tools,
            $this->agents,
            $this->isProcedure,
        );
    }

    /** @return list<NamedAgent> */
    public function agents(): array
    {
        return array_values($this->agents);
    }

    public function skills(): ConversationSkills
    {
        return new ConversationSkills($this->shown, $this->isProcedure);
    }

    /** @return array{version: int, messages: list<array<mixed>>, pause?: array<string, mixed>} Plain, for the app to store. */
    public function history(): array
    {
        return StoredHistory::write($this->messages);
    }

    /** @internal The first request that this prompt would make. It sends nothing. */
    public function request(string $prompt): ModelRequest
    {
        $scope = $this->scope();
        $step = $this->step($scope);
        $transcript = $this->messages->copy()->draft();
        $transcript->add(new Message('user', $prompt));

        return $step->request($transcript, new Toolbox($step->tools, $scope), $this->setup, mustAnswer: false);
    }

    private function scope(?string $id = null): RunScope
    {
        $scope = RunScope::start($this->setup, $this->skillSet, CallingRun::current(), id: $id);
        $scope->show($this->shown->atHand(...));

        return $scope;
    }

    /** @param array<string, mixed> $meta */
    private function loop(RunScope $scope, array $meta = [], bool $streams = false): Loop
    {
        return new Loop($scope, $this->messages, fn(): Step => $this->step($scope), $meta, $streams);
    }

    private function step(RunScope $scope): Step
    {
        $loader = $this->shown->loader($scope->run);

        return new Step(
            [
                $this->instructions,
                $loader?->systemPrompt() ?? '',
                ...array_values($this->shown->preloaded($scope->run)),
            ],
            $loader === null ? $this->tools : [$loader, ...$this->tools],
        );
    }
}
