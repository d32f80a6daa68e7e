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
     * Null for a file that is not served. A private key under another name shows only once it is read.
     *
     * @mago-expect lint:no-insecure-comparison A diagnostic's code is no secret.
     */
    public function read(string $path): ?string
    {
        try {
            return match (true) {
                $path === Uri::SKILL_FILE => Mcp::markdown($this->skill),
                in_array($path, $this->skill->files(), strict: true) => $this->skill->bytes($path),
                default => null,
            };
        } catch (SkillException $failure) {
            return $failure->diagnostic?->code === 'file-secret' ? null : throw $failure;
        }
    }

    /** @return list<string> Its files, as the entry has them unless that is dynamic. */
    public function paths(): array
    {
        /** @var array{resources: string|list<array{uri: string}>} $entry */
        $entry = json_decode($this->entry, associative: true);

        return is_string($entry['resources'])
            ? $this->skill->files()
            : array_map(static fn(array $file): string => Uri::parse($file['uri'])->path ?? '', $entry['resources']);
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
