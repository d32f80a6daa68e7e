<?php

declare(strict_types=1);

namespace Skillet\Laravel\Catalog;

use Skillet\Laravel\Events\Run;
use Skillet\Laravel\Events\SkillLoaded;
use Skillet\Laravel\Loop\Turn;
use Skillet\Laravel\Support\Settings;
use Skillet\Laravel\ToolCall;
use Skillet\Skill;
use WeakMap;

/** All that the package remembers. It is scoped, so Laravel drops it after each Octane request and queue job. */
final class RequestState
{
    /** The run of the loop that is under way. */
    public ?Turn $turn = null;

    /** How many RunSkill calls are under way, one inside the other. */
    public int $nesting = 0;

    /** @var WeakMap<object, list<ToolCall>> The calls that ran under each ProcedureContext. */
    public WeakMap $procedureCalls;

    /** @var array<array-key, string> */
    private array $loaded = [];

    public function __construct()
    {
        $this->procedureCalls = new WeakMap();
    }

    public static function current(): self
    {
        return app(self::class);
    }

    /** Kept here as well as dispatched, so that assertLoaded() works under Event::fake(). */
    public function announceLoaded(Skill $skill, ?Run $run = null): void
    {
        $this->loaded[$skill->name] = $skill->name;
        event(new SkillLoaded($skill, $run));
    }

    /** @return list<string> */
    public function loaded(): array
    {
        return array_values($this->loaded);
    }

    /** @return list<string> What the config disables, and each conversation that is in mid-prompt. */
    public function disabled(): array
    {
        return [...Settings::disabled(), ...($this->turn?->disabled() ?? [])];
    }
}
