<?php

declare(strict_types=1);

namespace Skillet\Laravel\Events;

use Skillet\Skill;

/** A model read a bundled file, or a part of one. */
final readonly class SkillFileRead
{
    /** @param Run|null $run Null over MCP, where the client runs the model. */
    public function __construct(
        public Skill $skill,
        public string $path,
        public ?Run $run = null,
    ) {}
}
