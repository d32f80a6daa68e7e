<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Laravel\Ai\Promptable as LaravelAiPromptable;

/** laravel/ai's trait, with the agent's skills served by the extension. Use it in that one's place. */
trait Promptable
{
    use LaravelAiPromptable;

    /** An explicit limit, else laravel/ai's default with room to load a skill and read its files. */
    public function maxSteps(): int
    {
        Seams::ensurePresent($this);

        return StepLimit::explicit($this, self::class) ?? app(Prompts::class)->steps($this);
    }

    /** @return array<mixed>|null */
    protected function resolveAgentTools(): ?array
    {
        Seams::ensurePresent($this);

        return app(Prompts::class)->tools($this, method_exists($this, 'isFaked') && static::isFaked());
    }
}
