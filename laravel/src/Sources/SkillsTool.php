<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

/** Skillet's tool for laravel/ai, as far as an agent's list of tools needs to know it. */
interface SkillsTool
{
    /** @internal */
    public function sourceList(): SourceList;

    /** @internal A tool like this one, with other sources. */
    public function serving(SourceList $sources): static;
}
