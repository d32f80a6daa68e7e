<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

use Closure;
use InvalidArgumentException;
use LogicException;

/** A conversation's messages. A prompt works on a draft, which counts only from the moment it is committed. */
final class History
{
    /** Set while a prompt is under way. */
    private ?Transcript $draft = null;

    private bool $keepsDraft = false;

    /** @param list<Message> $messages Without a pause, each of their calls has its result. */
    public function __construct(
        private array $messages = [],
        private ?Pause $pause = null,
    ) {}

    /** @return list<Message> What would be left if the prompt that is under way failed now. */
    public function messages(): array
    {
        return $this->keepsDraft ? $this->draft()->interrupted() : $this->messages;
    }

    public function pause(): ?Pause
    {
        return $this->pause;
    }

    /** Starts a prompt. */
    public function begin(): void
    {
        $this->ensureIdle();
        $this->draft = new Transcript($this->messages);
    }

    /** The prompt that is under way, or else a copy that may be thrown away. */
    public function draft(): Transcript
    {
        return $this->draft ?? new Transcript($this->messages);
    }

    /** From now on the draft stays, however the prompt ends. */
    public function keepDraft(): void
    {
        $this->keepsDraft = true;
        $this->pause = null;
    }

    public function commit(?Pause $pause = null): void
    {
        $this->messages = $pause === null ? $this->draft()->interrupted() : $this->draft()->all();
        $this->pause = $pause;
        $this->keepsDraft = false;
    }

    public function end(): void
    {
        if ($this->keepsDraft) {
            $this->commit();
        }
        $this->draft = null;
    }

    /** For a run that only reads. It must not decide what is pending. */
    public function copy(): self
    {
        $copy = new Transcript($this->messages());
        $copy->answerRest("This call has not run: it waits for a person's approval.");

        return new self($copy->all());
    }

    public function keepLast(int $prompts): void
    {
        if ($prompts < 0) {
            throw new InvalidArgumentException('keepLast() takes a number of prompts that is not below zero.');
        }
        $this->ensureIdle();
        $starts = array_keys(array_column($this->messages, 'role'), 'user', true);
        $first = $prompts === 0 ? count($this->messages) : $starts[count($starts) - $prompts] ?? 0;
        $this->messages = array_slice($this->messages, $first);
        $this->pause = $prompts === 0 ? null : $this->pause;
    }

    /** @param Closure(Message, SkillMark): Message $revise Gets each message that holds something of a skill. */
    public function reviseSkillTexts(Closure $revise): void
    {
        $each = static fn(Message $message): Message => $message->skill === null
            ? $message
            : $revise($message, $message->skill);
        $this->messages = array_map($each, $this->messages);
        $this->draft = $this->draft === null ? null : new Transcript(array_map($each, $this->draft->all()));
    }

    /** @return array<array-key, Message> By skill, the last message that holds its body. */
    public function bodies(): array
    {
        $bodies = [];
        foreach ($this->draft?->all() ?? $this->messages as $message) {
            if ($message->skill !== null && $message->skill->path === null) {
                $bodies[$message->skill->name] = $message;
            }
        }

        return $bodies;
    }

    private function ensureIdle(): void
    {
        if ($this->draft !== null) {
            throw new LogicException(
                'This conversation is in the middle of a prompt. From one of its tools, use another conversation, or persist: false.',
            );
        }
    }
}
