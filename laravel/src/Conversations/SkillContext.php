<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Illuminate\Support\Facades\Log;
use Skillet\Laravel\Loop\History;
use Skillet\Laravel\Loop\Message;
use Skillet\Laravel\Loop\SkillMark;
use Skillet\Laravel\Catalog\RequestState;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Laravel\UnavailableException;
use Skillet\Skill;

/** What of its skills a conversation has put before the model, in the system prompt and in the history. */
final class SkillContext
{
    /** @var array<array-key, string> Rendered once, so that the system prompt stays the same from step to step. */
    private array $rendered = [];

    /** @param list<string> $preload */
    public function __construct(
        public readonly Switches $switches,
        public readonly History $history,
        private array $preload,
    ) {
        foreach ($preload as $name) {
            $this->checkPreload($name);
        }
        StaleText::unload($history, $switches);
    }

    /** @param list<string> $preload */
    public function fork(array $preload): self
    {
        return new self(clone $this->switches, new History(), $preload);
    }

    /** @return list<string> The instructions that stand in the system prompt. */
    public function preloaded(): array
    {
        return array_values($this->preloadedByName());
    }

    /** Null when the model would be offered no skill. */
    public function loader(): ?SkillLoader
    {
        $loader = new SkillLoader($this->tool(...), $this->latestBody(...));

        return $loader->isEmpty() ? null : $loader;
    }

    public function invocation(string $name, string $arguments): Message
    {
        $catalog = $this->switches->enabled();
        $skill = $catalog->get($name);
        if ($skill === null) {
            $invocable = array_filter(
                iterator_to_array($catalog),
                static fn(Skill $skill): bool => $skill->isUserInvocable(),
            );

            throw $this->switches->whole()->has($name)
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
        RequestState::current()->announceLoaded($skill);

        return $message;
    }

    public function unloadFromHistory(string $name): void
    {
        $this->history->unload(static fn(SkillMark $mark): bool => $mark->name === $name);
    }

    public function stopPreloading(string $name): void
    {
        $this->preload = array_values(array_diff($this->preload, [$name]));
    }

    public function reload(): void
    {
        $this->rendered = [];
        $this->switches->forgetCatalog();
        $this->switches->whole();
        StaleText::unload($this->history, $this->switches);
    }

    private function tool(): SkillTool
    {
        $invoked = array_filter($this->history->bodies(), static fn(Message $body): bool => $body->role === 'user');

        return new SkillTool($this->switches->enabled(), array_map(strval(...), array_keys($invoked)));
    }

    private function latestBody(string $name): ?string
    {
        return $this->history->bodies()[$name]->content ?? $this->preloadedByName()[$name] ?? null;
    }

    /** @return array<array-key, string> */
    private function preloadedByName(): array
    {
        $bodies = [];
        foreach ($this->preload as $name) {
            $skill = $this->switches->enabled()->get($name);
            if ($skill === null || !$skill->isModelInvocable()) {
                continue;
            }
            if (!array_key_exists($name, $this->rendered)) {
                $this->rendered[$name] = $skill->render();
                RequestState::current()->announceLoaded($skill);
            }
            $bodies[$name] = $this->rendered[$name];
        }

        return $bodies;
    }

    private function checkPreload(string $name): void
    {
        $catalog = $this->switches->whole();
        $skill = $catalog->get($name) ?? throw UnavailableException::unknown('Skill', $name, $catalog->names());
        if (!$skill->isModelInvocable()) {
            Log::warning("Skill [{$name}] is not preloaded, since it says disable-model-invocation: true.");
        }
    }
}
