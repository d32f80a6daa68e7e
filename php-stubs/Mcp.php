<?php

declare(strict_types=1);

namespace Skillet;

/** What an MCP server needs of the extension. */
final class Mcp
{
    private function __construct() {}

    /**
     * The skill's entry in the skills extension, as JSON. Null if the skill is hidden from a model.
     *
     * @throws SkillException With the code not-servable, when a strict host would reject the skill even once mended.
     */
    public static function entry(Skill $skill): ?string {}

    /**
     * The SKILL.md that the entry describes: the file as it stands, or mended. Null if the skill is hidden.
     *
     * @throws SkillException
     */
    public static function markdown(Skill $skill): ?string {}

    /** Sends all that the process writes to standard output from now on to standard error. */
    public static function divertOutput(): bool {}
}
