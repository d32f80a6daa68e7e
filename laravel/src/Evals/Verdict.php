<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

/** What came of one case. A judge fills it in, run by run. */
final class Verdict
{
    /** @var list<list<string>> The skills that each finished run loaded. */
    public array $runs = [];

    /** Why a run did not finish. */
    public ?string $error = null;

    /** Offline: where the search put the case's subject, if among the first ten. */
    public ?int $rank = null;

    public int $inputTokens = 0;

    public int $outputTokens = 0;

    /** @param float $threshold The share of the runs that has to be right. */
    public function __construct(
        public readonly EvalCase $case,
        private readonly int $plannedRuns = 1,
        private readonly float $threshold = 1.0,
    ) {}

    public function outcome(): Outcome
    {
        if (count($this->runs) < $this->plannedRuns) {
            return Outcome::Unanswered;
        }
        $wrong = array_map($this->case->outcomeOf(...), $this->wrongRuns());

        return match (true) {
            (($this->plannedRuns - count($wrong)) / $this->plannedRuns) >= $this->threshold => $this->case->wanted
                === null
                    ? Outcome::Quiet
                    : Outcome::Hit,
            in_array(Outcome::FiredFalsely, $wrong, strict: true) => Outcome::FiredFalsely,
            default => Outcome::Missed,
        };
    }

    /** @return list<list<string>> */
    public function wrongRuns(): array
    {
        return array_values(array_filter(
            $this->runs,
            fn(array $loaded): bool => !$this->case->outcomeOf($loaded)->isRight(),
        ));
    }

    /** @return list<string> What the wrong runs loaded, the most frequent first. */
    public function winners(): array
    {
        $counts = array_count_values(array_merge(...$this->wrongRuns()));
        arsort($counts);

        return array_map(strval(...), array_keys($counts));
    }
}
