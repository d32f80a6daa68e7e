<?php

declare(strict_types=1);

namespace Skillet\Laravel\Events;

/** A model asked for a skill or a file, and did not get it. */
final readonly class SkillRefused
{
    /**
     * @param string $name The skill's, or what the model wrote if no skill has it.
     * @param string $code Stable, such as skill-missing or file-missing.
     * @param string $reason What the model was told.
     * @param Run|null $run Null over MCP, where the client runs the model.
     */
    public function __construct(
        public string $name,
        public ?string $path,
        public string $code,
        public string $reason,
        public ?Run $run = null,
    ) {}
}
