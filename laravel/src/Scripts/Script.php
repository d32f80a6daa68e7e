<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use Skillet\Skill;

/** What a sandbox is asked to run. Every part has been checked. */
final readonly class Script
{
    /** Where models are told that a skill's files are. */
    public const string SKILL_FOLDER = '/skill';

    /** @param list<string> $command The interpreter, the script's path in SKILL_FOLDER, and the arguments. */
    public function __construct(
        public Skill $skill,
        public array $command,
        public Workspace $workspace,
        public Limits $limits,
    ) {}
}
