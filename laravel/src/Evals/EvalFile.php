<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

use Illuminate\Support\Arr;
use JsonException;

/** Reads the shapes of eval file that public collections use. */
final class EvalFile
{
    /** The keys that hold a list of cases, each with what a case there means unless it says otherwise. */
    private const array LISTS = [
        'evals' => null,
        'cases' => null,
        'test_cases' => null,
        'tests' => null,
        'queries' => null,
        'eval_queries' => null,
        'triggers' => null,
        'should_trigger' => true,
        'should_not_trigger' => false,
    ];

    /** @var list<EvalCase> */
    public array $cases = [];

    /** @var list<string> The keys of the cases that are about more than triggering. */
    public array $unjudged = [];

    /** The skill that the file says it is for. */
    public ?string $skillName = null;

    /**
     * A file with no prompt, such as a fixture or a rubric, has no cases. One that is named as an eval file must have some.
     *
     * @throws MalformedFile
     */
    public function __construct(string $owner, string $path, string $json)
    {
        $lines = new JsonLines($json);
        $data = self::decode($json, $lines);
        $entries = self::entries($data, $lines);
        $isNamedAsEval = preg_match('/^evals?\.json$|trigger/i', basename($path)) === 1;
        if (
            !$isNamedAsEval && !collect($entries)->contains(static fn(Entry $entry): bool => $entry->looksLikeACase())
        ) {
            return;
        }
        if ($entries === []) {
            throw new MalformedFile('The file has no list of cases.', Entry::SHAPE, 1);
        }
        $this->cases = array_map(static fn(Entry $entry): EvalCase => $entry->toCase($owner, $path), $entries);
        $unjudged = array_map(static fn(Entry $entry): array => $entry->unjudged(), $entries);
        $this->unjudged = array_values(array_unique(array_merge(...$unjudged)));
        $this->skillName = is_string($data['skill_name'] ?? null) ? $data['skill_name'] : null;
    }

    /** @return array<mixed> */
    private static function decode(string $json, JsonLines $lines): array
    {
        try {
            return Arr::wrap(json_decode($json, associative: true, flags: JSON_THROW_ON_ERROR));
        } catch (JsonException $failure) {
            throw new MalformedFile(
                "The file is not valid JSON at line {$lines->line}, column {$lines->column()}: {$failure->getMessage()}.",
                'Look there for a comment, a comma too many or too few, or a quote or line break inside a string.',
                $lines->line,
            );
        }
    }

    /**
     * @param array<mixed> $data
     * @return list<Entry>
     */
    private static function entries(array $data, JsonLines $lines): array
    {
        $entries = [];
        $lists = array_is_list($data) ? ['' => $data] : array_intersect_key($data, self::LISTS);
        foreach (array_filter($lists, is_array(...)) as $key => $list) {
            foreach ($list as $index => $entry) {
                $line = $lines->values[rtrim("/{$key}", '/') . "/{$index}"] ?? null;
                $entries[] = new Entry($entry, self::LISTS[$key] ?? null, count($entries) + 1, $line);
            }
        }

        return $entries;
    }
}
