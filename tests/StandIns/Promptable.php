<?php

declare(strict_types=1);

namespace Laravel\Ai;

use Closure;
use Illuminate\Queue\SerializesModels;
use Laravel\Ai\Contracts\HasSkills;
use Laravel\Ai\Contracts\HasTools;
use Laravel\Ai\Tools\LoadSkill;
use Laravel\SerializableClosure\SerializableClosure;

/** The members of laravel/ai's trait that Skillet's touches. */
trait Promptable
{
    use SerializesModels;

    protected ?SerializableClosure $runtimeTools = null;

    public static function fake(): void
    {
        app()->instance('faked ' . static::class, true);
    }

    public static function isFaked(): bool
    {
        return app()->bound('faked ' . static::class);
    }

    public function withTools(Closure|iterable $tools): static
    {
        $this->runtimeTools = new SerializableClosure($tools instanceof Closure ? $tools : static fn() => $tools);

        return $this;
    }

    protected function resolveAgentTools(): ?array
    {
        if ($this->runtimeTools === null) {
            return null;
        }
        $own = $this instanceof HasTools ? iterator_to_array($this->tools()) : [];

        return iterator_to_array(($this->runtimeTools)(
            $this instanceof HasSkills ? LoadSkill::mergeInto($own, $this) : $own,
        ));
    }
}
