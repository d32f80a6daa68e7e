<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

use Skillet\SkillCatalog;

/** Pairs of skills whose descriptions are easily confused. The search proposes them, so that not every pair is compared. */
final class LookAlikes
{
    /** The cosine of two descriptions' words, weighted by rarity, from which they are listed. */
    private const float ALIKE = 0.5;
    private const int CANDIDATES = 5;

    /**
     * @param list<string> $names One of each pair is among these.
     * @param list<string> $tested Pairs with one of these come first, and then the most alike.
     * @return list<array{skills: array{string, string}, similarity: float}>
     */
    public static function among(SkillCatalog $catalog, array $names, array $tested): array
    {
        $vectors = self::vectors($catalog);
        $search = new SearchJudge($catalog);
        $isTested = array_flip($tested);
        $pairs = [];
        $order = [];
        foreach (array_filter($names, static fn(string $name): bool => array_key_exists($name, $vectors)) as $name) {
            foreach ($search->ranked((string) $catalog->get($name)?->description, self::CANDIDATES) as $other) {
                $similarity = 0.0;
                foreach (array_intersect_key($vectors[$name], $vectors[$other]) as $word => $weight) {
                    $similarity += $weight * $vectors[$other][$word];
                }
                if ($other !== $name && $similarity >= self::ALIKE) {
                    $pair = strcmp($name, $other) < 0 ? [$name, $other] : [$other, $name];
                    $key = implode("\n", $pair);
                    $pairs[$key] = ['skills' => $pair, 'similarity' => round($similarity, 2)];
                    $order[$key] = [array_intersect_key(array_flip($pair), $isTested) !== [], round($similarity, 2)];
                }
            }
        }
        arsort($order);

        return array_map(static fn(string $key): array => $pairs[$key], array_keys($order));
    }

    /** @return array<array-key, array<array-key, float>> By skill and word, each of length one. */
    private static function vectors(SkillCatalog $catalog): array
    {
        $words = [];
        foreach ($catalog as $skill) {
            if ($skill->isModelInvocable()) {
                $found = [];
                // A script without spaces goes by characters. Of other words the start stands for the stem.
                preg_match_all(
                    '/[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|\b[\pL\pN]{1,5}/u',
                    mb_strtolower($skill->description),
                    $found,
                );
                $words[$skill->name] = array_unique($found[0]);
            }
        }
        $spread = array_count_values(array_merge(...array_values($words)));

        return array_map(static function (array $own) use ($spread, $words): array {
            $squares = [];
            foreach ($own as $word) {
                $squares[$word] = log(1 + (count($words) / $spread[$word])) ** 2;
            }
            $sum = array_sum($squares);

            return array_map(static fn(float $square): float => sqrt($square / $sum), $squares);
        }, $words);
    }
}
