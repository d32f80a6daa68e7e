<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Skillet\Laravel\Catalog\SkillTool;
use Skillet\SkillCatalog;

/** The skills that a model can reach at one moment. */
final readonly class SkillsAtHand
{
    /** @param list<string> $invoked Those that a user or the app put before the model, whose files are readable even if they are hidden. */
    public function __construct(
        public SkillCatalog $catalog,
        public array $invoked = [],
    ) {}

    public function tool(): SkillTool
    {
        return new SkillTool($this->catalog, $this->invoked);
    }
}
