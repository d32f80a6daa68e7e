<?php

declare(strict_types=1);

namespace Laravel\Ai\Tools;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\Support\Collection;
use Laravel\Ai\Contracts\HasSkills;
use LogicException;
use Stringable;

/** What both forms of the stand-in for laravel/ai's tool share: how it gets into an agent's list. */
trait LoadsNothing
{
    protected ?Collection $skills = null;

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
                ? static::holding($skills)
                : $tools[$declared]->withSkills($skills),
        ]);
    }

    public function description(): Stringable|string
    {
        return $this->skills()->implode("\n");
    }

    public function handle(Request $request): Stringable|string
    {
        return $this->skills()->first();
    }

    public function schema(JsonSchema $schema): array
    {
        return $this->skills()->all();
    }

    protected function skills(): Collection
    {
        throw new LogicException('A stand-in has no catalog.');
    }

    protected function withSkills(iterable $sources): static
    {
        $copy = clone $this;
        $copy->sources = [...($this->sources === [] ? [resource_path('skills')] : $this->sources), ...$sources];

        return $copy;
    }
}
