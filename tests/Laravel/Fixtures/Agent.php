<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Laravel\Ai\Contracts\HasSkills;
use Laravel\Ai\Contracts\HasTools;
use Laravel\Ai\Events\PromptingAgent;
use Skillet\Laravel\Ai\Promptable;

class Agent implements HasSkills, HasTools
{
    use Promptable;

    public function __construct(
        public array $sources = [],
        public array $declared = [],
    ) {}

    public function skills(): iterable
    {
        return $this->sources;
    }

    public function tools(): iterable
    {
        return $this->declared;
    }

    /** What the provider does with a prompt's tools before the first step. Returns the step limit. */
    public function begin(?array $tools, string $event = PromptingAgent::class): int
    {
        event($event, [(object) ['prompt' => (object) ['agent' => $this, 'tools' => $tools]]]);

        return $this->maxSteps();
    }

    /** What prompt() and stream() hand to the provider. */
    public function toolsForPrompt(): ?array
    {
        return $this->resolveAgentTools();
    }
}
