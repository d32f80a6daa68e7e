<?php

declare(strict_types=1);

namespace Laravel\Ai\Events;

class PromptingAgent
{
    /** @param object $prompt It has the agent, and the tools that resolveAgentTools() gave. */
    public function __construct(
        public string $invocationId,
        public object $prompt,
    ) {}
}
