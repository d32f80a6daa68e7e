<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Skillet\Laravel\Procedures\ProcedureRegistry;
use Skillet\Laravel\Support\Settings;
use Skillet\Laravel\UnavailableException;

/** $conversation->skills(). Each change acts on that conversation alone, from its next step. */
final readonly class ConversationSkills
{
    /** @internal */
    public function __construct(
        private SkillContext $context,
    ) {}

    /** @return list<ListedSkill> By name, the disabled ones too. */
    public function list(): array
    {
        $catalog = $this->context->switches->whole();
        $enabled = $this->context->switches->enabled();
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
        return $this->context->switches->disabled();
    }

    public function enable(string $name): void
    {
        if (in_array($name, Settings::disabled(), strict: true)) {
            throw UnavailableException::disabledInConfig($name);
        }
        $this->context->switches->enable($this->known($name));
    }

    /** It also unloads the skill. */
    public function disable(string $name): void
    {
        $this->context->switches->disable($this->known($name));
        $this->context->unloadFromHistory($name);
    }

    /** Reads the sources again, closures too, and unloads what has changed or gone. */
    public function reload(): void
    {
        $this->context->reload();
    }

    /** Takes the skill's body and files out of the history and the system prompt. The model can load it again. */
    public function unload(string $name): void
    {
        $this->context->unloadFromHistory($this->known($name));
        $this->context->stopPreloading($name);
    }

    /** A mistyped name must not pass for a skill that is now switched off. */
    private function known(string $name): string
    {
        $catalog = $this->context->switches->whole();
        $isKnown =
            $catalog->has($name)
            || in_array($name, $this->disabled(), strict: true)
            || array_key_exists($name, app(ProcedureRegistry::class)->byName());

        return $isKnown ? $name : throw UnavailableException::unknown('Skill', $name, $catalog->names());
    }
}
