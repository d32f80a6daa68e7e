<?php

declare(strict_types=1);

namespace Skillet\Laravel\Catalog;

use Skillet\Laravel\Support\Settings;
use Skillet\SkillCatalog;

/** The skills and procedures that are off: the config's, read anew on each use, and a conversation's own. */
final readonly class Disabled
{
    /** @var list<string> */
    private array $own;

    /** @param array<mixed> $own Names, besides the config's. */
    public function __construct(array $own = [])
    {
        $this->own = Settings::names($own);
    }

    /** @return list<string> */
    public function names(): array
    {
        return array_values(array_unique([...Settings::names(Settings::list('disabled')), ...$this->own]));
    }

    public function has(string $name): bool
    {
        return in_array($name, $this->names(), strict: true);
    }

    public function with(string ...$names): self
    {
        return new self([...$this->own, ...$names]);
    }

    /** What the config disables stays so. */
    public function without(string $name): self
    {
        return new self(array_diff($this->own, [$name]));
    }

    public function removeFrom(SkillCatalog $catalog): SkillCatalog
    {
        $names = $this->names();

        return $names === [] ? $catalog : $catalog->except($names);
    }
}
