<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use Skillet\Diagnostic;
use Skillet\Mcp;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;

/** A skill that clients of the skills extension get: one that is not hidden, and that a strict host takes. */
final readonly class Served
{
    /** @param string $entry JSON. */
    private function __construct(
        public Skill $skill,
        public string $entry,
    ) {}

    /** @throws SkillException When a passing failure would make it look as if there were no such skill. */
    public static function find(SkillCatalog $catalog, string $name): ?self
    {
        $found = self::judge($catalog->get($name));

        return $found instanceof self ? $found : null;
    }

    /**
     * The diagnostic says why a skill is left out. A hidden one is left out on purpose.
     *
     * @throws SkillException
     */
    public static function judge(?Skill $skill): self|Diagnostic|null
    {
        try {
            $entry = $skill === null ? null : Mcp::entry($skill);

            return $skill === null || $entry === null ? null : new self($skill, $entry);
        } catch (SkillException $failure) {
            return $failure->diagnostic?->code === 'not-servable' ? $failure->diagnostic : throw $failure;
        }
    }
}
