<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Illuminate\Support\Facades\Log;
use Skillet\Laravel\Catalog\LoadedSkills;
use Skillet\Laravel\Events\Run;
use Skillet\Laravel\Loop\SkillLoader;
use Skillet\Laravel\Loop\SkillsAtHand;
use Skillet\Laravel\Loop\SkillSet;
use Skillet\Laravel\Messages\History;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\Messages\SkillMark;
use Skillet\Laravel\UnavailableException;
use Skillet\Skill;

/** What of its skills a conversation has put before the model, in the system prompt and in the history. */
final class ShownSkills
{
    /** @var array<array-key, string> Rendered once, so that the system prompt stays the same from step to step. */
    private array $rendered = [];

    /** @param list<string> $preload */
    public function __construct(
        public readonly SkillSet $set,
        public readonly History $history,
        private array $preload,
    ) {
        foreach ($preload as $name) {
            $this->checkPreload($name);
        }
    }

    /** @param list<string> $preload */
    public function fork(array $preload): self
    {
        return new self(clone $this->set, new History(), $preload);
    }

    /** @return array<array-key, string> The instructions that stand in the system prompt, by skill. */
    public function preloaded(?Run $run): array
    {
        $bodies = [];
        foreach ($this->preload as $name) {
            $skill = $this->set->enabled()->get($name);
            if ($skill === null || !$skill->isModelInvocable()) {
                continue;
            }
            if (!array_key_exists($name, $this->rendered)) {
                $this->rendered[$name] = $skill->render();
                app(LoadedSkills::class)->announce($skill, $run);
            }
            $bodies[$name] = $this->rendered[$name];
        }

        return $bodies;
    }

    public function atHand(): SkillsAtHand
    {
        $invoked = array_filter($this->history->bodies(), static fn(Message $body): bool => $body->role === 'user');

        return new SkillsAtHand($this->set->enabled(), array_map(strval(...), array_keys($invoked)));
    }

    /** Null when the model would be offered no skill. */
    public function loader(?Run $run): ?SkillLoader
    {
        $loader = new SkillLoader(
            $this->atHand(...),
            fn(string $name): ?string => (
                ($this->history->bodies()[$name] ?? null)?->skillText() ?? $this->preloaded($run)[$name] ?? null
            ),
            $run,
        );

        return $loader->isEmpty() ? null : $loader;
    }

    public function invocation(string $name, string $arguments, ?Run $run): Message
    {
        $catalog = $this->set->enabled();
        $skill = $catalog->get($name);
        if ($skill === null) {
            $invocable = array_filter(
                iterator_to_array($catalog),
                static fn(Skill $skill): bool => $skill->isUserInvocable(),
            );

            throw $this->set->whole()->has($name)
                ? UnavailableException::disabled($name)
                : UnavailableException::unknown('Skill', $name, array_keys($invocable));
        }
        if (!$skill->isUserInvocable()) {
            throw UnavailableException::notUserInvocable($name);
        }
        $arguments = mb_scrub($arguments, 'UTF-8');
        $message = new Message(
            'user',
            $skill->renderWith($arguments),
            skill: new SkillMark($name, arguments: $arguments),
        );
        app(LoadedSkills::class)->announce($skill, $run);

        return $message;
    }

    public function unloadFromHistory(string $name): void
    {
        $this->history->reviseSkillTexts(static fn(Message $message, SkillMark $mark): Message => $mark->name === $name
            ? $message->unloaded()
            : $message);
    }

    public function stopPreloading(string $name): void
    {
        $this->preload = array_values(array_diff($this->preload, [$name]));
    }

    public function reload(): void
    {
        $this->set->reload();
        $this->rendered = [];
        StaleText::unload($this->history, $this->set);
    }

    private function checkPreload(string $name): void
    {
        $catalog = $this->set->whole();
        $skill = $catalog->get($name) ?? throw UnavailableException::unknown('Skill', $name, $catalog->names());
        if (!$skill->isModelInvocable()) {
            Log::warning("Skill [{$name}] is not preloaded, since it says disable-model-invocation: true.");
        }
    }
}
