<?php

declare(strict_types=1);

namespace Laravel\Ai\Tools;

use Laravel\Ai\Contracts\Tool;

/** The form at laravel/ai's commit 9d9d279: mergeInto() builds the class that it is called on, and withSkills() is public. */
class LoadSkill implements Tool
{
    use LoadsNothing {
        withSkills as public;
    }

    protected static function holding(array $skills): static
    {
        return new static($skills);
    }
}
