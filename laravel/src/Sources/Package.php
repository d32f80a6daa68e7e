<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Support\Arr;
use Illuminate\Support\Str;
use InvalidArgumentException;
use Override;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Support\Paths;
use Skillet\Skill;
use Skillet\SkillException;

/** The skills of one Composer package: in Laravel Boost's folder, and where it declares them for other tools. */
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
        $parents = $this->paths([...$boost, ...$this->declared('skills.source'), ...$this->declared('ai-mate.skills')]);
        $folders = $this->paths($this->singleSkills());
        $alone = array_filter(
            $folders,
            static fn(string $folder): bool => !in_array(dirname($folder), $parents, strict: true),
        );

        return [...$parents, ...array_map($this->skill(...), array_values($alone))];
    }

    /** @return list<string> Folders that are each one skill, by the convention of netresearch's plugin. */
    private function singleSkills(): array
    {
        $files = [...$this->declared('ai-agent-skill'), ...$this->declared('ai-agent-skill.skills')];
        $isSkill = $files === [] && ($this->manifest['type'] ?? null) === 'ai-agent-skill';

        return $isSkill ? ['.'] : array_map(Paths::skillFolder(...), $files);
    }

    /** @return list<string> The key holds one path or a list of them. */
    private function declared(string $key): array
    {
        $paths = Arr::wrap(data_get($this->manifest, "extra.{$key}"));

        return array_is_list($paths) ? array_values(array_filter($paths, is_string(...))) : [];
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
            if (in_array('..', $parts, strict: true) || $this->isLeftBy($whole)) {
                throw $this->refusal($path);
            }
            $paths[Paths::real($whole) ?? $whole] ??= $whole;
        }

        return array_values($paths);
    }

    /** @return string|Skill|array<string, mixed> */
    private function skill(string $folder): string|Skill|array
    {
        $file = "{$folder}/SKILL.md";
        if (!is_file($file)) {
            // As a source, it gets the diagnostic that says what is there instead.
            return $folder;
        }
        if ($this->isLeftBy($file)) {
            throw $this->refusal(Str::after($file, "{$this->root}/"));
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

    private function isLeftBy(string $path): bool
    {
        $real = Paths::real($path);

        return $real !== null && !Paths::isWithin($real, (string) Paths::real($this->root));
    }

    private function refusal(string $path): InvalidArgumentException
    {
        return new InvalidArgumentException(
            "The Composer package [{$this->name}] has skills at [{$path}], which leads out of it.",
        );
    }
}
