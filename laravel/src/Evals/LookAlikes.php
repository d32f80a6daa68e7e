<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

use Skillet\SkillCatalog;

/** Pairs of skills whose descriptions are easily confused. */
final class LookAlikes
{
    private const float ALIKE = 0.5;
    private const int PAIRS_A_SKILL = 4;

    /**
     * @param list<string> $names One of each pair is among these.
     * @param list<string> $tested Pairs with one of these come first, and then the most alike.
     * @return list<array{skills: array{string, string}, similarity: float}>
     */
    public static function among(SkillCatalog $catalog, array $names, array $tested): array
    {
        $similarities = self::similarities(new Descriptions($catalog), $names);
        arsort($similarities);
        $isTested = array_flip($tested);
        $pairs = [[], []];
        foreach ($similarities as $key => $similarity) {
            [$first, $second] = explode("\n", $key);
            $group = array_key_exists($first, $isTested) || array_key_exists($second, $isTested) ? 0 : 1;
            $pairs[$group][] = ['skills' => [$first, $second], 'similarity' => round($similarity, 2)];
        }

        return [...$pairs[0], ...$pairs[1]];
    }

    /**
     * @param list<string> $names
     * @return array<string, float> By the two names, on a line each.
     */
    private static function similarities(Descriptions $descriptions, array $names): array
    {
        $found = [];
        foreach ($names as $name) {
            $nearest = array_slice($descriptions->nearest($name), 0, self::PAIRS_A_SKILL, preserve_keys: true);
            foreach (array_filter(
                $nearest,
                static fn(float $similarity): bool => $similarity >= self::ALIKE,
            ) as $other => $similarity) {
                $found[strcmp($name, (string) $other) < 0 ? "{$name}\n{$other}" : "{$other}\n{$name}"] = $similarity;
            }
        }

        return $found;
    }
}
