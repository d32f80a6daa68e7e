<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

use Closure;
use Generator;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Overlap;
use Skillet\SkillException;

/** Runs the trials of many cases, several at once. */
final class ModelJudge
{
    /** One prompt may be refused. After this many in a row the model is down, and the rest is not sent. */
    private const int FAILURES_IN_A_ROW = 3;

    private int $failures = 0;

    public function __construct(
        private readonly Trial $trial,
    ) {}

    /**
     * @param list<Verdict> $verdicts
     * @param Closure(): void $afterRun
     */
    public function judge(array $verdicts, int $runs, int $concurrency, Closure $afterRun): void
    {
        Overlap::run($this->jobs($verdicts, $runs, $afterRun), $concurrency);
    }

    /**
     * Round by round, so that the runs of one refused prompt are not taken for an outage.
     *
     * @param list<Verdict> $verdicts
     * @param Closure(): void $afterRun
     * @return Generator<int, Closure(): void>
     */
    private function jobs(array $verdicts, int $runs, Closure $afterRun): Generator
    {
        for ($round = 0; $round < $runs; $round++) {
            foreach ($verdicts as $verdict) {
                if ($this->failures >= self::FAILURES_IN_A_ROW) {
                    return;
                }
                yield function () use ($verdict, $afterRun): void {
                    if ($verdict->error === null) {
                        $this->run($verdict);
                    }
                    $afterRun();
                };
            }
        }
    }

    private function run(Verdict $verdict): void
    {
        try {
            $loaded = $this->trial->choice($verdict);
            $verdict->runs[] = $loaded;
            $this->failures = 0;
        } catch (ModelException|SkillException $failure) {
            $verdict->error = $failure->getMessage();
            $this->failures++;
            if ($failure instanceof ModelException) {
                $verdict->inputTokens += $failure->inputTokens;
                $verdict->outputTokens += $failure->outputTokens;
            }
        }
    }
}
