<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

/** What of a skill a message holds: enough to unload it, and to ask for it again to see whether it has changed. */
final readonly class SkillMark
{
    /**
     * @param string $name The true one, however the model spelt it. So is the path.
     * @param string|null $path A bundled file, or null for the body.
     * @param string|null $arguments Set when a user invoked the skill.
     * @param string|null $notice What stands before the skill's text after a near miss.
     */
    public function __construct(
        public string $name,
        public ?string $path = null,
        public ?string $arguments = null,
        public ?string $notice = null,
    ) {}
}
