<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Support\Settings;
use Skillet\Laravel\Support\Sources;
use Skillet\SkillCatalog;

/** Which skills one conversation has, and which of them are on. The sources are read on first use. */
final class Switches
{
    private ?SkillCatalog $catalog = null;

    /** @param list<string> $disabled */
    public function __construct(
        private readonly Sources $sources,
        private readonly bool $requireDescription,
        private array $disabled,
    ) {}

    public function whole(): SkillCatalog
    {
        return $this->catalog ??= Catalogs::logLeftOut(Catalogs::whole($this->sources, $this->requireDescription));
    }

    public function enabled(): SkillCatalog
    {
        return $this->whole()->except($this->disabled());
    }

    /** @return list<string> */
    public function disabled(): array
    {
        return array_values(array_unique([...Settings::disabled(), ...$this->disabled]));
    }

    public function enable(string $name): void
    {
        $this->disabled = array_values(array_diff($this->disabled, [$name]));
    }

    public function disable(string $name): void
    {
        $this->disabled = array_values(array_unique([...$this->disabled, $name]));
    }

    public function forgetCatalog(): void
    {
        $this->catalog = null;
    }
}
