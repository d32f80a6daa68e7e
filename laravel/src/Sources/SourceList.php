<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use ArrayObject;
use Override;
use Skillet\Laravel\Contracts\Source;
use Skillet\Skill;
use Skillet\SkillCatalog;

/** Sources in their order, not yet asked for their skills. */
final readonly class SourceList implements Source
{
    /** @var ArrayObject<int, mixed> Not an array, which SerializableClosure would copy with all that a query or a view refers to. */
    private ArrayObject $sources;

    /** @param list<mixed> $sources */
    private function __construct(array $sources)
    {
        $this->sources = new ArrayObject($sources);
    }

    /** @param iterable<mixed>|object|null $sources Null is the default sources. An empty list is no skills. */
    public static function of(iterable|object|null $sources): self
    {
        return new self($sources === null ? [new DefaultSources()] : Nesting::flattenList($sources));
    }

    /** @param iterable<mixed>|object $later */
    public function with(iterable|object $later): self
    {
        return new self([...$this->skills(), ...Nesting::flattenList($later)]);
    }

    /** @return list<mixed> */
    #[Override]
    public function skills(): array
    {
        return array_values($this->sources->getArrayCopy());
    }

    /** @return list<string|Skill|SkillCatalog|StoredSkills|array<string, mixed>> Runs the closures and the queries. */
    public function resolve(): array
    {
        return Kinds::resolve($this->sources);
    }

    /** Whether resolve() would run any of the app's code, which may depend on the tenant. */
    public function runsAppCode(): bool
    {
        foreach ($this->sources as $source) {
            if ($source instanceof DefaultSources ? $source->runsAppCode() : !Kinds::isFixed($source)) {
                return true;
            }
        }

        return false;
    }
}
