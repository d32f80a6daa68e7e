<?php

declare(strict_types=1);

namespace Skillet\Laravel\Events;

use Skillet\Skill;

/** A skill's instructions were put before a model: loaded, preloaded, invoked or run. */
final readonly class SkillLoaded
{
    /** @param Run|null $run Null over MCP, where the client runs the model. */
    public function __construct(
        public Skill $skill,
        public ?Run $run = null,
    ) {}
}
