<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Events\Run;

/** One run as the loop and Skillet's own tools see it. It is handed along, so runs that interleave share nothing. */
final class RunScope
{
    public readonly Tally $tally;

    /** @var (Closure(): SkillsAtHand)|null */
    private ?Closure $shown = null;

    /** @var array<string, Closure(bool): void> */
    private array $onEnd = [];

    /**
     * @param Run|null $run Null where laravel/ai or the app calls a tool itself.
     * @param int $depth How many RunSkill calls it is inside.
     */
    private function __construct(
        public readonly ?Run $run,
        public readonly RunSetup $setup,
        public readonly ?SkillSet $skillSet,
        private readonly ?self $outer,
        public readonly int $depth,
    ) {
        $this->tally = new Tally($outer?->tally);
    }

    public static function start(
        RunSetup $setup,
        ?SkillSet $skillSet,
        ?self $caller,
        ?string $procedure = null,
        ?string $id = null,
    ): self {
        $run = new Run($id ?? bin2hex(random_bytes(16)), $setup->values, $procedure, $caller?->run);

        return new self($run, $setup, $skillSet ?? $caller?->skillSet, $caller, $caller->depth ?? 0);
    }

    public static function outsideAnyRun(): self
    {
        return new self(null, new RunSetup(), null, null, 0);
    }

    /** For one RunSkill call, with a tally of its own. */
    public function deeper(): self
    {
        return new self($this->run, $this->setup, $this->skillSet, $this, $this->depth + 1);
    }

    /** By the config, and by every conversation that this run is in. */
    public function disabled(): Disabled
    {
        return ($this->outer?->disabled() ?? new Disabled())->with(...$this->skillSet?->disabled->names() ?? []);
    }

    /** @param Closure(): SkillsAtHand $skills In the place of the conversation's enabled ones. */
    public function show(Closure $skills): void
    {
        $this->shown = $skills;
    }

    /** Ask anew for each call, since an earlier one may have disabled a skill. */
    public function skills(): ?SkillsAtHand
    {
        if ($this->shown !== null) {
            return ($this->shown)();
        }

        return $this->skillSet === null ? null : new SkillsAtHand($this->skillSet->enabled());
    }

    /** @param Closure(bool): void $callback Called once for each key when the outermost run is over, with whether it has only paused. */
    public function onEnd(string $key, Closure $callback): void
    {
        if ($this->outer !== null && $this->outer->run !== null) {
            $this->outer->onEnd($key, $callback);

            return;
        }
        $this->onEnd[$key] = $callback;
    }

    public function end(bool $paused): void
    {
        [$callbacks, $this->onEnd] = [$this->onEnd, []];
        foreach ($callbacks as $callback) {
            $callback($paused);
        }
    }
}
