<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Skillet\Diagnostic;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Skill;
use Skillet\SkillException;

/** What skills:validate found. */
final readonly class Validation
{
    /** @param list<Finding> $findings */
    private function __construct(
        public int $skills,
        public array $findings,
    ) {}

    public static function ofSources(SourceList $sources): self
    {
        $catalog = Catalogs::whole($sources);
        $failures = Finding::renderFailures($catalog);
        $rest = $catalog->except(array_keys($failures));

        return new self(count($rest), [...array_values($failures), ...Finding::all($rest->validate())]);
    }

    /** @param list<string> $paths Each a parent folder, a skill's folder or its SKILL.md. */
    public static function ofPaths(array $paths): self
    {
        $each = array_map(self::ofPath(...), array_values(array_unique(array_map(self::folder(...), $paths))));

        return new self(
            array_sum(array_map(static fn(self $one): int => $one->skills, $each)),
            array_merge(...array_map(static fn(self $one): array => $one->findings, $each)),
        );
    }

    public function count(string $severity): int
    {
        return count(array_filter(
            $this->findings,
            static fn(Finding $finding): bool => $finding->severity === $severity,
        ));
    }

    /** As a shell means it: from the working directory. */
    private static function folder(string $path): string
    {
        $folder = strcasecmp(basename($path), 'SKILL.md') === 0 && !is_dir($path) ? dirname($path) : $path;
        if (str_starts_with($folder, '/') || str_contains($folder, '://')) {
            return $folder;
        }

        return (string) getcwd() . '/' . $folder;
    }

    private static function ofPath(string $folder): self
    {
        $found = self::ofSources(SourceList::of([$folder]));
        if (in_array('source-is-skill', array_column($found->findings, 'code'), strict: true)) {
            return self::ofSkill($folder);
        }

        return (
            $found->skills === 0 && $found->count('error') === 0
                ? new self(0, [...$found->findings, Finding::noSkills($folder)])
                : $found
        );
    }

    private static function ofSkill(string $folder): self
    {
        try {
            return new self(1, Finding::all(Skill::fromDirectory($folder)->validate()));
        } catch (SkillException $failure) {
            return new self(
                0,
                Finding::all($failure->diagnostic instanceof Diagnostic ? [$failure->diagnostic] : throw $failure),
            );
        }
    }
}
