<?php

declare(strict_types=1);

namespace Skillet\Laravel\Catalog;

use Skillet\Laravel\Events\Run;
use Skillet\Laravel\Events\SkillLoaded;
use Skillet\Skill;

/** Which skills this request has loaded. It is scoped, so Laravel drops it after each Octane request and queue job. */
final class LoadedSkills
{
    /** @var array<array-key, string> */
    private array $loaded = [];

    /** Kept here as well as dispatched, so that assertLoaded() works under Event::fake(). */
    public function announce(Skill $skill, ?Run $run = null): void
    {
        $this->loaded[$skill->name] = $skill->name;
        event(new SkillLoaded($skill, $run));
    }

    /** @return list<string> */
    public function names(): array
    {
        return array_values($this->loaded);
    }
}
