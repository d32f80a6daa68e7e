<?php

declare(strict_types=1);

namespace Laravel\Ai\Tools;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Laravel\Ai\Contracts\HasSkills;
use Laravel\Ai\Contracts\Tool;
use LogicException;
use Stringable;

/** How laravel/ai's tool gets into an agent's list. It loads nothing. */
class LoadSkill implements Tool
{
    public function __construct(
        protected array $sources = [],
    ) {}

    public static function mergeInto(array $tools, HasSkills $agent): array
    {
        $skills = iterator_to_array($agent->skills(), preserve_keys: false);
        if ($skills === []) {
            return $tools;
        }
        $declared = array_key_first(array_filter($tools, static fn($tool) => $tool instanceof self));

        return array_replace($tools, [
            $declared ?? count($tools) => $declared === null
                ? new static($skills)
                : $tools[$declared]->withSkills($skills),
        ]);
    }

    public function withSkills(iterable $sources): static
    {
        return new static([...$this->sources, ...$sources]);
    }

    public function description(): Stringable|string
    {
        throw new LogicException('A stand-in has no catalog.');
    }

    public function handle(Request $request): Stringable|string
    {
        throw new LogicException('A stand-in has no catalog.');
    }

    public function schema(JsonSchema $schema): array
    {
        throw new LogicException('A stand-in has no catalog.');
    }
}
