<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Skillet\Diagnostic;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Mcp\LeftOut;
use Skillet\Laravel\Sources\AgentSources;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Laravel\Support\Paths;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;

/** What skills:validate found. */
final readonly class Validation
{
    /** @param list<Finding> $findings */
    private function __construct(
        public int $skills,
        public array $findings,
    ) {}

    /** @param object|null $agent Null is the default sources. */
    public static function ofAgent(?object $agent, bool $forMcp): self
    {
        $catalog = Catalogs::whole(AgentSources::of($agent));
        $found = self::ofCatalog($catalog, $forMcp);

        return new self($found->skills, [
            ...Finding::ofAgent($agent),
            ...$found->findings,
            ...LockFile::drift($catalog),
            ...DisabledNames::findings($catalog),
        ]);
    }

    /** @param list<string> $codes */
    public function ignoring(array $codes): self
    {
        return new self(
            $this->skills,
            array_values(array_filter(
                $this->findings,
                static fn(Finding $finding): bool => !in_array($finding->code, $codes, strict: true),
            )),
        );
    }

    private static function ofCatalog(SkillCatalog $catalog, bool $forMcp): self
    {
        $failures = Finding::renderFailures($catalog);
        $rest = $catalog->except(array_keys($failures));

        return new self(count($rest), [
            ...array_values($failures),
            ...Finding::all($rest->validate()),
            ...($forMcp ? Finding::all(LeftOut::among((new Disabled())->removeFrom($rest))) : []),
        ]);
    }

    /** @param list<string> $paths Each a parent folder, a skill's folder or its SKILL.md. */
    public static function ofPaths(array $paths, bool $forMcp): self
    {
        $each = array_map(static fn(string $folder): self => self::ofPath(
            $folder,
            $forMcp,
        ), array_values(array_unique(array_map(self::folder(...), $paths))));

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
        $folder = is_dir($path) ? $path : Paths::skillFolder($path);
        if (str_starts_with($folder, '/') || str_contains($folder, '://')) {
            return $folder;
        }

        return (string) getcwd() . '/' . $folder;
    }

    private static function ofPath(string $folder, bool $forMcp): self
    {
        $found = self::ofCatalog(Catalogs::whole(SourceList::of([$folder])), $forMcp);
        if (in_array('source-is-skill', array_column($found->findings, 'code'), strict: true)) {
            return self::ofSkill($folder, $forMcp);
        }

        return (
            $found->skills === 0 && $found->count('error') === 0
                ? new self(0, [...$found->findings, Finding::noSkills($folder)])
                : $found
        );
    }

    private static function ofSkill(string $folder, bool $forMcp): self
    {
        try {
            $skill = Skill::fromDirectory($folder);

            return new self(1, Finding::all([...$skill->validate(), ...($forMcp ? LeftOut::among([$skill]) : [])]));
        } catch (SkillException $failure) {
            return new self(
                0,
                Finding::all($failure->diagnostic instanceof Diagnostic ? [$failure->diagnostic] : throw $failure),
            );
        }
    }
}
