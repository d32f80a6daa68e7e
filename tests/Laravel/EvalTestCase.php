<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

abstract class EvalTestCase extends TestCase
{
    /** Each prompt maps to whether the skill should load. */
    protected function triggers(string $skill, array $prompts): void
    {
        $cases = array_map(
            static fn($query, $should) => ['query' => (string) $query, 'should_trigger' => $should],
            array_keys($prompts),
            $prompts,
        );
        $this->skills([
            "{$skill}/evals/triggers.json" => "[\n" . implode(",\n", array_map(json_encode(...), $cases)) . "\n]",
        ]);
    }

    protected function report(array $options = [], int $status = 0): array
    {
        return json_decode(
            $this->console('skills:eval', ['--format' => 'json', ...$options], $status),
            associative: true,
            flags: JSON_THROW_ON_ERROR,
        );
    }
}
