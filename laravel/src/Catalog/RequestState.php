<?php

declare(strict_types=1);

namespace Skillet\Laravel\Catalog;

use Skillet\Laravel\Events\Run;
use Skillet\Skill;

final class RequestState
{
    public static function current(): self
    {
        return new self();
    }

    public function announceLoaded(Skill $skill, ?Run $run = null): void
    {
        app(LoadedSkills::class)->announce($skill, $run);
    }

    /** @return list<string> */
    public function loaded(): array
    {
        return app(LoadedSkills::class)->names();
    }
}
