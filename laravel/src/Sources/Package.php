<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use InvalidArgumentException;
use Override;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Support\Paths;
use Skillet\Skill;
use Skillet\SkillException;

/** The skills of one Composer package: those in Laravel Boost's folder, and those that it declares. */
final readonly class Package implements Source
{
    public const string BOOST = 'resources/boost/skills';

    /** @param array<mixed> $manifest Its composer.json. */
    public function __construct(
        private string $name,
        private string $root,
        private array $manifest,
    ) {}

    /** @return list<string|Skill|array<string, mixed>> */
    #[Override]
    public function skills(): array
    {
        $boost = is_dir("{$this->root}/" . self::BOOST) ? [self::BOOST] : [];
        $parents = $this->paths([...$boost, ...Conventions::parents($this->manifest)]);
        $folders = $this->paths(Conventions::single($this->manifest));
        $alone = array_filter(
            $folders,
            static fn(string $folder): bool => !in_array(dirname($folder), $parents, strict: true),
        );

        return [...$parents, ...array_map(self::skill(...), array_values($alone))];
    }

    /**
     * @param list<string> $declared
     * @return list<string> Each once, however it is spelt.
     */
    private function paths(array $declared): array
    {
        $paths = [];
        foreach ($declared as $path) {
            $parts = array_diff(explode('/', strtr($path, '\\', '/')), ['', '.']);
            $whole = implode('/', [$this->root, ...$parts]);
            $real = Paths::real($whole);
            $leaves = $real !== null && !Paths::isWithin($real, (string) Paths::real($this->root));
            if ($leaves || in_array('..', $parts, strict: true)) {
                throw new InvalidArgumentException(
                    "The Composer package [{$this->name}] has skills at [{$path}], which leads out of it.",
                );
            }
            $paths[$real ?? $whole] ??= $whole;
        }

        return array_values($paths);
    }

    /** @return string|Skill|array<string, mixed> */
    private static function skill(string $folder): string|Skill|array
    {
        $file = "{$folder}/SKILL.md";
        if (!is_file($file)) {
            // As a source, it gets the diagnostic that says what is there instead.
            return $folder;
        }
        try {
            return Skill::fromDirectory($folder);
        } catch (SkillException $failure) {
            if ($failure->diagnostic?->code === 'unavailable') {
                throw $failure;
            }
            // The record has the same fault, so the catalog names it and goes on.
            return ['name' => basename($folder), 'markdown' => is_readable($file) ? file_get_contents($file) : null];
        }
    }
}
