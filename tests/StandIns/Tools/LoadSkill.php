<?php

declare(strict_types=1);

namespace Laravel\Ai\Tools;

use Laravel\Ai\Contracts\Tool;

/** The form that laravel/ai has probably released: mergeInto() builds this very class, and withSkills() is protected. */
class LoadSkill implements Tool
{
    use LoadsNothing;

    protected static function holding(array $skills): self
    {
        return new self($skills);
    }
}
