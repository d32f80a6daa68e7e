<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Support\Arr;

/** Where a composer.json says that skills are, by the conventions of llm/skills, Symfony AI Mate and netresearch. */
final class Conventions
{
    /**
     * @param array<mixed> $manifest
     * @return list<string> Folders that hold skills' folders.
     */
    public static function parents(array $manifest): array
    {
        return [...self::declared($manifest, 'skills.source'), ...self::declared($manifest, 'ai-mate.skills')];
    }

    /**
     * @param array<mixed> $manifest
     * @return list<string> Folders that are each one skill.
     */
    public static function single(array $manifest): array
    {
        $files = [
            ...self::declared($manifest, 'ai-agent-skill'),
            ...self::declared($manifest, 'ai-agent-skill.skills'),
        ];
        if ($files === [] && ($manifest['type'] ?? null) === 'ai-agent-skill') {
            return ['.'];
        }

        return array_map(static fn(string $path): string => strcasecmp(basename($path), 'SKILL.md') === 0
            ? dirname($path)
            : $path, $files);
    }

    /**
     * @param array<mixed> $manifest
     * @return list<string> The key holds one path or a list of them.
     */
    private static function declared(array $manifest, string $key): array
    {
        $paths = Arr::wrap(data_get($manifest, "extra.{$key}"));

        return array_is_list($paths) ? array_values(array_filter($paths, is_string(...))) : [];
    }
}
