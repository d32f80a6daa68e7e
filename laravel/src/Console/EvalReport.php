<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Support\Str;
use Skillet\Laravel\Evals\Outcome;
use Skillet\Laravel\Evals\SearchJudge;
use Skillet\Laravel\Evals\Verdict;

/** What skills:eval found, for each format to print. */
final readonly class EvalReport
{
    private const int PAIRS_SHOWN = 20;

    /**
     * @param list<Finding> $problems With the files.
     * @param list<Verdict> $verdicts
     * @param list<array{skills: array{string, string}, similarity: float}>|null $lookAlikes Null unless the search judged.
     */
    public function __construct(
        private array $problems,
        public array $verdicts,
        private ?array $lookAlikes = null,
    ) {}

    public function passed(): bool
    {
        return !in_array('error', array_column($this->findings(), 'severity'), strict: true);
    }

    /** @return list<Finding> One for each failed case, but that an outage is told once. */
    public function findings(): array
    {
        $failures = [];
        foreach (array_filter(array_map($this->failure(...), $this->verdicts)) as $index => $found) {
            $failures[$found->code === Outcome::Unanswered->value ? $found->cause : $index] ??= $found;
        }

        return [...$this->otherFindings(), ...array_values($failures)];
    }

    /** @return list<Finding> Those that are not about one case. */
    public function otherFindings(): array
    {
        $pairs = array_map(
            static fn(array $pair): Finding => new Finding(
                'easily-confused',
                'notice',
                null,
                null,
                vsprintf('The descriptions of [%s] and [%s] are %d%% alike.', [
                    ...$pair['skills'],
                    round(100 * $pair['similarity']),
                ]),
                'Say in each when to use it rather than the other.',
            ),
            array_slice($this->lookAlikes ?? [], 0, self::PAIRS_SHOWN),
        );

        return [...$pairs, ...$this->problems];
    }

    public function failure(Verdict $verdict): ?Finding
    {
        $case = $verdict->case;
        $outcome = $verdict->outcome();
        if ($outcome->isRight()) {
            return null;
        }
        $prompt = '"' . Str::limit(Str::squish($case->prompt)) . '"';
        $winners = $verdict->winners() === [] ? 'no skill' : '[' . implode('], [', $verdict->winners()) . ']';
        $happened = $this->lookAlikes === null
            ? sprintf(
                '%s loaded %s in %d of %d runs',
                $prompt,
                $winners,
                count($verdict->wrongRuns()),
                count($verdict->runs),
            )
            : "{$prompt} ranks {$winners} first";

        return new Finding($outcome->value, 'error', $case->path, $case->line, ...match ($outcome) {
            Outcome::Missed => [
                "{$happened}, not [{$case->wanted}].",
                "Say in the description of [{$case->wanted}] that it is for such requests.",
            ],
            Outcome::FiredFalsely => [
                "{$happened}, where "
                    . ($case->unwanted === 'any' ? 'no skill should load.' : "[{$case->owner}] should not load."),
                'Narrow the description, or say in it what the skill is not for.',
            ],
            default => [
                $verdict->error ?? 'Not every run was sent, since the model kept failing.',
                'A case without an answer fails. Mend the cause and run again.',
            ],
        });
    }

    /** @return list<array{skill: string, hit: int, missed: int, quiet: int, fired_falsely: int, unanswered: int, lost_to: list<string|null>, tokens: int}> */
    public function skills(): array
    {
        $groups = [];
        foreach ($this->verdicts as $verdict) {
            $groups[$verdict->case->subject()][] = $verdict;
        }
        ksort($groups, SORT_STRING);

        return array_map(self::skill(...), array_values($groups));
    }

    /** @return array<string, mixed> */
    public function toArray(): array
    {
        return [
            'valid' => $this->passed(),
            'offline' => $this->lookAlikes !== null,
            'summary' => $this->summary(),
            'skills' => $this->skills(),
            'cases' => array_map(static fn(Verdict $verdict): array => [
                'skill' => $verdict->case->subject(),
                'prompt' => $verdict->case->prompt,
                'path' => $verdict->case->path,
                'line' => $verdict->case->line,
                'outcome' => $verdict->outcome(),
                'runs' => $verdict->runs,
                'rank' => $verdict->rank,
                'input_tokens' => $verdict->inputTokens,
                'output_tokens' => $verdict->outputTokens,
            ], $this->verdicts),
            'easily_confused' => $this->lookAlikes,
            'diagnostics' => $this->findings(),
        ];
    }

    public function summary(): string
    {
        $verdicts = collect($this->verdicts);
        $passed = $verdicts->filter(static fn(Verdict $verdict): bool => $verdict->outcome()->isRight())->count();
        $errors = collect($this->problems)->where('severity', 'error')->count();
        $text =
            "{$passed} of {$verdicts->count()} cases passed"
            . ($errors === 0 ? '.' : ", with {$errors} other " . Str::plural('error', $errors) . '.');
        if ($this->lookAlikes === null) {
            $tokens = array_map(static fn(string $kind): string => number_format((int) $verdicts->sum(
                $kind,
            )), ['inputTokens', 'outputTokens']);

            return "{$text} Tokens: {$tokens[0]} in, {$tokens[1]} out.";
        }
        $wanting = $verdicts->whereNotNull('case.wanted');
        $unshown = count($this->lookAlikes) - self::PAIRS_SHOWN;

        return sprintf(
            '%s The wanted skill is first for %d and in the first %d for %d of %d prompts.%s This is a proxy: the search matches words, and no model was asked.',
            $text,
            $wanting->whereStrict('rank', 1)->count(),
            SearchJudge::RESULTS,
            $wanting->whereNotNull('rank')->count(),
            $wanting->count(),
            $unshown > 0 ? " --format=json lists {$unshown} more easily confused pairs." : '',
        );
    }

    /**
     * @param non-empty-list<Verdict> $verdicts
     * @return array{skill: string, hit: int, missed: int, quiet: int, fired_falsely: int, unanswered: int, lost_to: list<string|null>, tokens: int}
     */
    private static function skill(array $verdicts): array
    {
        $with = static fn(Outcome $outcome): array => array_filter(
            $verdicts,
            static fn(Verdict $verdict): bool => $verdict->outcome() === $outcome,
        );

        return [
            'skill' => $verdicts[0]->case->subject(),
            'hit' => count($with(Outcome::Hit)),
            'missed' => count($with(Outcome::Missed)),
            'quiet' => count($with(Outcome::Quiet)),
            'fired_falsely' => count($with(Outcome::FiredFalsely)),
            'unanswered' => count($with(Outcome::Unanswered)),
            'lost_to' => array_values(array_map(
                static fn(Verdict $verdict): ?string => $verdict->winners()[0] ?? null,
                $with(Outcome::Missed),
            )),
            'tokens' => array_sum(array_map(
                static fn(Verdict $verdict): int => $verdict->inputTokens + $verdict->outputTokens,
                $verdicts,
            )),
        ];
    }
}
