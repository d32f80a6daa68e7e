<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Illuminate\Support\Arr;
use InvalidArgumentException;
use Skillet\Laravel\Support\Settings;
use Stringable;

final readonly class NamedAgent
{
    private const array FIELDS = ['name', 'description', 'prompt', 'skills'];

    /** @param list<string> $skills Preloaded into its system prompt. */
    private function __construct(
        public string $name,
        public string $description,
        public string $prompt,
        public array $skills,
    ) {}

    /**
     * @param array<array<mixed>> $definitions One without a name takes its key.
     * @return array<array-key, self>
     */
    public static function byName(array $definitions): array
    {
        $agents = [];
        foreach ($definitions as $key => $definition) {
            $name = self::text($definition['name'] ?? (is_string($key) ? $key : ''));
            $unknown = implode(', ', array_diff(array_keys($definition), self::FIELDS));
            $problem = match (true) {
                $name === '' => "Agent {$key} has no name.",
                array_key_exists($name, $agents) => "Two agents are named [{$name}].",
                $unknown !== '' => "Agent [{$name}] has unknown fields: {$unknown}. Known: "
                    . implode(', ', self::FIELDS)
                    . '.',
                default => null,
            };
            if ($problem !== null) {
                throw new InvalidArgumentException($problem);
            }
            $agents[$name] = new self(
                $name,
                self::text($definition['description'] ?? ''),
                self::text($definition['prompt'] ?? ''),
                Settings::names(Arr::wrap($definition['skills'] ?? [])),
            );
        }

        return $agents;
    }

    private static function text(mixed $field): string
    {
        return is_scalar($field) || $field instanceof Stringable
            ? (string) $field
            : throw new InvalidArgumentException("An agent's name, description and prompt must be strings.");
    }
}
