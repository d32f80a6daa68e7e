<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

use Skillet\Skill;
use Skillet\SkillCatalog;

/** Stands in for a model: the search's first result counts as loaded. */
final readonly class SearchJudge
{
    /** As many as a model's search returns. */
    public const int RESULTS = 10;

    public function __construct(
        private SkillCatalog $catalog,
    ) {}

    public function judge(EvalCase $case): Verdict
    {
        $ranked = $this->ranked($case->prompt);
        $position = array_search($case->subject(), $ranked, strict: true);
        $verdict = new Verdict($case);
        $verdict->rank = $position === false ? null : $position + 1;
        // A search finds something for nearly any prompt, so "no skill" can only be held against the file's own.
        $verdict->runs[] = $case->unwanted === 'any' && $position !== 0 ? [] : array_slice($ranked, 0, 1);

        return $verdict;
    }

    /** @return list<string> Without the skills that are hidden from the model. */
    private function ranked(string $text): array
    {
        $limit = self::RESULTS;
        do {
            $found = $this->catalog->search($text, $limit);
            $shown = array_filter($found, static fn(Skill $skill): bool => $skill->isModelInvocable());
            $mayBeMore = count($found) === $limit;
            $limit *= 4;
        } while (count($shown) < self::RESULTS && $mayBeMore);

        return array_map(
            static fn(Skill $skill): string => $skill->name,
            array_slice(array_values($shown), 0, self::RESULTS),
        );
    }
}
