<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

use Illuminate\Support\Arr;

/** One case as its file has it. */
final readonly class Entry
{
    public const string SHAPE = 'Write a list of cases such as {"query": "…", "should_trigger": true}.';

    private const array PROMPTS = ['prompt', 'question', 'query', 'input', 'text'];
    private const array UNJUDGED = ['assertions', 'expectations', 'expected_output', 'expected_behavior', 'files'];

    /** @var array<mixed> */
    private array $fields;

    /** @param bool|null $shouldTrigger What its list says, where a bare prompt will do. */
    public function __construct(
        mixed $entry,
        ?bool $shouldTrigger,
        private int $number,
        private ?int $line,
    ) {
        $fields = is_array($entry) ? $entry : [];
        $this->fields = $shouldTrigger === null
            ? $fields
            : $fields + ['prompt' => $entry, 'should_trigger' => $shouldTrigger];
    }

    public function looksLikeACase(): bool
    {
        return Arr::hasAny($this->fields, [...self::PROMPTS, 'should_trigger', 'expected_skill']);
    }

    /** @return list<string> Its keys that are about more than triggering. */
    public function unjudged(): array
    {
        return array_values(array_intersect(self::UNJUDGED, array_keys(array_filter($this->fields))));
    }

    /** @throws MalformedFile */
    public function toCase(string $owner, string $path): EvalCase
    {
        $prompt = (string) collect(self::PROMPTS)
            ->map(fn(string $key): mixed => $this->fields[$key] ?? null)
            ->first(static fn(mixed $text): bool => is_string($text));
        if (trim($prompt) === '') {
            $this->refuse('has no text in "prompt", "question" or "query"');
        }
        $shouldTrigger = $this->shouldTrigger();
        $expected = Arr::get($this->fields, 'expected_skill', $owner);
        [$wanted, $unwanted] = match (true) {
            $expected === null && $shouldTrigger !== true => [null, 'any'],
            !is_string($expected) => $this->refuse(
                'names no skill in "expected_skill"',
                'Give one name, or null when no skill should load.',
            ),
            $shouldTrigger === false => [$expected === $owner ? null : $expected, 'owner'],
            default => [$expected, 'none'],
        };

        return new EvalCase($owner, $path, $this->line, $prompt, $wanted, $unwanted);
    }

    private function shouldTrigger(): ?bool
    {
        // A null says nothing, which is enough only beside an expected skill.
        $isOptional =
            !array_key_exists('should_trigger', $this->fields) || array_key_exists('expected_skill', $this->fields);
        if ($isOptional && ($this->fields['should_trigger'] ?? null) === null) {
            return null;
        }

        return match ($this->fields['should_trigger']) {
            true, 'true', 1 => true,
            false, 'false', 0 => false,
            default => $this->refuse('has a "should_trigger" that is neither true nor false'),
        };
    }

    private function refuse(string $problem, string $remedy = self::SHAPE): never
    {
        throw new MalformedFile("Case {$this->number} {$problem}.", $remedy, $this->line);
    }
}
