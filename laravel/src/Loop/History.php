<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use LogicException;
use Throwable;

/** A conversation's messages. Those of a prompt count only once the prompt has succeeded. */
final class History
{
    /** Where the prompt that is under way starts. */
    private ?int $pendingFrom = null;

    /** @param list<Message> $messages */
    public function __construct(
        private array $messages = [],
    ) {}

    /** @return list<Message> */
    public function all(): array
    {
        return $this->messages;
    }

    /** @return list<Message> Without the prompt that is under way, whose calls may still lack their answers. */
    public function settled(): array
    {
        return array_slice($this->messages, 0, $this->pendingFrom);
    }

    public function add(Message $message): void
    {
        $this->messages[] = $message;
    }

    /**
     * @template T
     * @param Closure(): T $prompt
     * @return T
     */
    public function transaction(Closure $prompt): mixed
    {
        if ($this->pendingFrom !== null) {
            throw new LogicException(
                'This conversation is in the middle of a prompt. From one of its tools, use another conversation, or persist: false.',
            );
        }
        $this->pendingFrom = count($this->messages);
        try {
            return $prompt();
        } catch (Throwable $failure) {
            $this->messages = $this->settled();
            throw $failure;
        } finally {
            $this->pendingFrom = null;
        }
    }

    /** @param Closure(SkillMark, string): bool $shouldUnload Gets the mark and the text of each message that holds something of a skill. */
    public function unload(Closure $shouldUnload): void
    {
        foreach ($this->messages as $position => $message) {
            if ($message->skill !== null && $shouldUnload($message->skill, $message->content)) {
                $this->messages[$position] = $message->unloaded();
            }
        }
    }

    /** @return array<array-key, Message> By skill, the last message that holds its body. */
    public function bodies(): array
    {
        $bodies = [];
        foreach ($this->messages as $message) {
            if ($message->skill !== null && $message->skill->path === null) {
                $bodies[$message->skill->name] = $message;
            }
        }

        return $bodies;
    }
}
