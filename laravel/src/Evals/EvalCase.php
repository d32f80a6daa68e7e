<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

/** One prompt of an eval file, and what a model should do with it. */
final readonly class EvalCase
{
    /**
     * @param string $owner The skill whose folder holds the file.
     * @param string|null $wanted The skill that should load.
     * @param 'none'|'owner'|'any' $unwanted The skills that should not.
     */
    public function __construct(
        public string $owner,
        public string $path,
        public ?int $line,
        public string $prompt,
        public ?string $wanted,
        public string $unwanted,
    ) {}

    /** The skill that this case says something about. */
    public function subject(): string
    {
        return $this->wanted ?? $this->owner;
    }

    public function withoutWanted(): self
    {
        return new self($this->owner, $this->path, $this->line, $this->prompt, null, $this->unwanted);
    }

    /** @param list<string> $loaded */
    public function outcomeOf(array $loaded): Outcome
    {
        return match (true) {
            $this->unwanted === 'any' && $loaded !== [],
            $this->unwanted === 'owner' && in_array($this->owner, $loaded, strict: true),
                => Outcome::FiredFalsely,
            $this->wanted === null => Outcome::Quiet,
            in_array($this->wanted, $loaded, strict: true) => Outcome::Hit,
            default => Outcome::Missed,
        };
    }
}
