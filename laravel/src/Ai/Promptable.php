<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Laravel\Ai\Promptable as LaravelAiPromptable;
use Skillet\Laravel\Support\Extension;
use Skillet\Laravel\Catalog\RequestState;

/** laravel/ai's trait, with the agent's skills served by the extension. Use it in that one's place. */
trait Promptable
{
    use LaravelAiPromptable {
        resolveAgentTools as private resolveAgentToolsWithoutSkillet;
    }

    /** An explicit limit, else laravel/ai's default with room to load a skill and read its files. */
    public function maxSteps(): int
    {
        return (
            StepLimit::explicit($this, self::class) ?? StepLimit::implicit(
                $this,
                RequestState::current()->agentTools[$this] ?? StepLimit::outline(AgentTools::of(
                    $this,
                    $this->runtimeTools,
                )),
            )
        );
    }

    /** @return array<mixed>|null */
    protected function resolveAgentTools(): ?array
    {
        if (Extension::fallsBack()) {
            return $this->resolveAgentToolsWithoutSkillet();
        }

        return AgentTools::forPrompt($this, $this->runtimeTools, static::isFaked());
    }
}
