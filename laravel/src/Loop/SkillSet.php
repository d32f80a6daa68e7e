<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Sources\SourceList;
use Skillet\SkillCatalog;

/** Which skills one conversation has, and which of them are off. The sources are read on first use. */
final class SkillSet
{
    private ?SkillCatalog $catalog = null;

    public function __construct(
        private readonly SourceList $sources,
        private readonly bool $requireDescription,
        public Disabled $disabled,
    ) {}

    public function whole(): SkillCatalog
    {
        return $this->catalog ??= $this->read();
    }

    public function enabled(): SkillCatalog
    {
        return $this->disabled->removeFrom($this->whole());
    }

    /** If the sources cannot be read now, the skills stay as they were. */
    public function reload(): void
    {
        $this->catalog = $this->read();
    }

    private function read(): SkillCatalog
    {
        return Catalogs::logLeftOut(Catalogs::whole($this->sources, $this->requireDescription));
    }
}
