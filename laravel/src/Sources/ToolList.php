<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Laravel\Ai\Providers\Tools\ToolSearch;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;

/** A list of laravel/ai's tools, in which a ToolSearch holds more. */
final class ToolList
{
    /**
     * @param array<mixed> $tools
     * @return list<LaravelAiLoadSkill>
     */
    public static function loaders(array $tools): array
    {
        return array_values(array_filter(
            self::flatten($tools),
            static fn(mixed $tool): bool => $tool instanceof LaravelAiLoadSkill,
        ));
    }

    /**
     * @template T of object
     * @param array<mixed> $tools
     * @param class-string<T> $class
     * @param Closure(T): ?object $replace Null leaves the tool out.
     * @return list<mixed>
     */
    public static function replace(array $tools, string $class, Closure $replace): array
    {
        $replaced = [];
        foreach ($tools as $tool) {
            if ($tool instanceof ToolSearch) {
                $held = self::replace($tool->tools, $class, $replace);
                $tool = match ($held) {
                    $tool->tools => $tool,
                    [] => null,
                    default => $tool->withTools($held),
                };
            }
            $replaced[] = $tool instanceof $class ? $replace($tool) : $tool;
        }

        return array_values(array_filter($replaced));
    }

    /**
     * @param array<mixed> $tools
     * @return list<mixed> With the tools that a ToolSearch holds in its place.
     */
    public static function flatten(array $tools): array
    {
        $flat = [];
        foreach ($tools as $tool) {
            array_push($flat, ...$tool instanceof ToolSearch ? self::flatten($tool->tools) : [$tool]);
        }

        return $flat;
    }
}
