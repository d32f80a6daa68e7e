<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

use Skillet\SkillCatalog;

/**
 * Finds descriptions that are easily confused, by the cosine of their words, weighted by rarity.
 *
 * @mago-expect lint:cyclomatic-complexity
 * @mago-expect lint:kan-defect
 */
final class LookAlikes
{
    private const float ALIKE = 0.5;
    private const int PAIRS_A_SKILL = 4;

    /** A skill is compared with about this many that share its rarest words, so that time grows with the catalog and not its square. */
    private const int CANDIDATES = 32;

    /** A script without spaces goes by characters. Of other words the start stands for the stem. */
    private const string WORD = '/[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|\b[\pL\pN]{1,5}/u';

    /** @var array<array-key, list<array-key>> The skills that have each word. */
    private array $holders = [];

    /** @var array<array-key, list<array-key>> Each skill's words, the rarest first. */
    private array $words = [];

    /** @var array<array-key, float> Each word's weight, squared. */
    private array $weights = [];

    /** @var array<array-key, float> The sum of those for each skill. */
    private array $totals = [];

    public function __construct(SkillCatalog $catalog)
    {
        foreach ($catalog as $name => $skill) {
            $found = [];
            preg_match_all(self::WORD, $skill->isModelInvocable() ? mb_strtolower($skill->description) : '', $found);
            foreach (array_unique($found[0]) as $word) {
                $this->holders[$word][] = $name;
            }
        }
        uasort($this->holders, static fn(array $a, array $b): int => count($a) <=> count($b));
        $skills = count($catalog);
        foreach ($this->holders as $word => $names) {
            $this->weights[$word] = log(1 + ($skills / count($names))) ** 2;
            foreach ($names as $name) {
                $this->words[$name][] = $word;
                $this->totals[$name] = ($this->totals[$name] ?? 0.0) + $this->weights[$word];
            }
        }
    }

    /**
     * @param list<string> $names One of each pair is among these.
     * @param list<string> $tested Pairs with one of these come first, and then the most alike.
     * @return list<array{skills: array{string, string}, similarity: float}>
     */
    public function among(array $names, array $tested): array
    {
        $similarities = [];
        foreach ($names as $name) {
            foreach ($this->nearest($name) as $other => $similarity) {
                $similarities[strcmp($name, (string) $other) < 0 ? "{$name}\n{$other}" : "{$other}\n{$name}"] =
                    $similarity;
            }
        }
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

    /** @return array<array-key, float> The similarity of the few skills that are most like this one. */
    private function nearest(string $name): array
    {
        $own = [];
        $candidates = [];
        foreach ($this->words[$name] ?? [] as $word) {
            $own[$word] = $this->weights[$word];
            $candidates += count($candidates) > self::CANDIDATES
                ? []
                : array_flip(array_slice($this->holders[$word], 0, self::CANDIDATES));
        }
        unset($candidates[$name]);
        $alike = [];
        foreach (array_keys($candidates) as $other) {
            $shared = array_sum(array_intersect_key($own, array_flip($this->words[$other])));
            $alike[$other] = $shared / sqrt($this->totals[$name] * $this->totals[$other]);
        }
        $alike = array_filter($alike, static fn(float $similarity): bool => $similarity >= self::ALIKE);
        arsort($alike);

        return array_slice($alike, 0, self::PAIRS_A_SKILL, preserve_keys: true);
    }
}
