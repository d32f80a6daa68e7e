<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Closure;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\UnavailableException;

/** $conversation->skills(). Each change acts on that conversation alone, from its next step. */
final readonly class ConversationSkills
{
    /**
     * @internal
     * @param Closure(string): bool $isProcedure A registered procedure can be switched off too.
     */
    public function __construct(
        private ShownSkills $shown,
        private Closure $isProcedure,
    ) {}

    /** @return list<ListedSkill> By name, the disabled ones too. */
    public function list(): array
    {
        $catalog = $this->shown->set->whole();
        $enabled = $this->shown->set->enabled();
        $listed = [];
        foreach ($catalog as $skill) {
            $listed[] = new ListedSkill(
                $skill->name,
                $skill->description,
                (string) $catalog->sourceOf($skill->name),
                $skill->path,
                $enabled->has($skill->name),
                $skill->isUserInvocable(),
            );
        }

        return $listed;
    }

    /** @return list<string> With those that the config disables. */
    public function disabled(): array
    {
        return $this->shown->set->disabled->names();
    }

    public function enable(string $name): void
    {
        if ((new Disabled())->has($name)) {
            throw UnavailableException::disabledInConfig($name);
        }
        $this->shown->set->disabled = $this->shown->set->disabled->without($this->known($name));
    }

    /** It also unloads the skill. */
    public function disable(string $name): void
    {
        $this->shown->set->disabled = $this->shown->set->disabled->with($this->known($name));
        $this->shown->unloadFromHistory($name);
    }

    /** Reads the sources again, closures too, and unloads what has changed or gone. */
    public function reload(): void
    {
        $this->shown->reload();
    }

    /** Takes the skill's body and files out of the history and the system prompt. The model can load it again. */
    public function unload(string $name): void
    {
        $this->shown->unloadFromHistory($this->known($name));
        $this->shown->stopPreloading($name);
    }

    /** A mistyped name must not pass for a skill that is now switched off. */
    private function known(string $name): string
    {
        $catalog = $this->shown->set->whole();
        $isKnown = $catalog->has($name) || $this->shown->set->disabled->has($name) || ($this->isProcedure)($name);

        return $isKnown ? $name : throw UnavailableException::unknown('Skill', $name, $catalog->names());
    }
}
