<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Laravel\Ai\Contracts\Agent;
use Laravel\Ai\Contracts\HasSkills;
use Laravel\Ai\Promptable;
use Skillet\Diagnostic;
use Skillet\SkillCatalog;
use Throwable;

/** A diagnostic as the commands print it. */
final readonly class Finding
{
    public function __construct(
        public string $code,
        public string $severity,
        public ?string $path,
        public ?int $line,
        public string $cause,
        public string $remedy,
    ) {}

    /**
     * @param list<Diagnostic> $diagnostics
     * @return list<self>
     */
    public static function all(array $diagnostics): array
    {
        return array_map(
            static fn(Diagnostic $found): self => new self(
                $found->code,
                $found->severity,
                $found->path,
                $found->line,
                $found->cause,
                $found->remedy,
            ),
            $diagnostics,
        );
    }

    /**
     * The extension lets a view's exception through, which would end a report on all the other skills.
     *
     * @return array<array-key, self> By skill.
     */
    public static function renderFailures(SkillCatalog $catalog): array
    {
        $failures = [];
        $isInMemory = static fn(string $name): bool => in_array(
            $catalog->sourceOf($name),
            ['inline', 'record'],
            strict: true,
        );
        foreach (array_filter($catalog->names(), $isInMemory) as $name) {
            try {
                $catalog->get($name)?->validate();
            } catch (Throwable $failure) {
                $cause = "Skill [{$name}] could not be rendered: {$failure->getMessage()}";
                $failures[$name] = new self(
                    'render-failed',
                    'error',
                    null,
                    null,
                    $cause,
                    'Mend the view or object that provides the text.',
                );
            }
        }

        return $failures;
    }

    /** @return list<self> laravel/ai asks an agent for its skills only through the contract. */
    public static function ofAgent(?object $agent): array
    {
        if ($agent === null || $agent instanceof HasSkills) {
            return [];
        }
        $isLaravelAis =
            $agent instanceof Agent || in_array(Promptable::class, class_uses_recursive($agent), strict: true);
        if (!$isLaravelAis || !method_exists($agent, 'skills')) {
            return [];
        }
        $cause =
            'Agent ['
            . get_debug_type($agent)
            . '] does not implement HasSkills, so it never gets what its skills() returns.';

        return [new self(
            'skills-unused',
            'warning',
            null,
            null,
            $cause,
            'Add Laravel\Ai\Contracts\HasSkills to what it implements.',
        )];
    }

    /** So that a CI job with a mistyped path does not pass. */
    public static function noSkills(string $path): self
    {
        return new self(
            'no-skills',
            'error',
            $path,
            null,
            'There is no skill here to validate.',
            "Give a skill's folder, or the folder that holds skills' folders.",
        );
    }
}
