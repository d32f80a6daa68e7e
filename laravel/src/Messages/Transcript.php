<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

/**
 * Messages in an order that every provider accepts, whatever is added: a user speaks first and only after an assistant,
 * an assistant always says something, and each call has one result.
 */
final class Transcript
{
    private const string NO_REPLY = '[No reply.]';

    /** @var list<Message> */
    private array $messages = [];

    /** @var list<Call> The last reply's calls that have no result yet. */
    private array $unanswered = [];

    /** @param iterable<Message> $messages */
    public function __construct(iterable $messages = [])
    {
        foreach ($messages as $message) {
            $this->add($message);
        }
    }

    /** @return list<Message> */
    public function all(): array
    {
        return $this->messages;
    }

    /** @return list<Call> */
    public function unanswered(): array
    {
        return $this->unanswered;
    }

    /** @return list<Message> Those after the last prompt, the latest first. */
    public function backToPrompt(): array
    {
        $messages = array_reverse($this->messages);

        return array_slice($messages, 0, (int) array_search('user', array_column($messages, 'role'), strict: true));
    }

    /** Some models answer beside a call, and then end with an empty reply. */
    public function answer(string $lastReply): string
    {
        foreach (trim($lastReply) === '' ? $this->backToPrompt() : [] as $message) {
            if ($message->calls !== [] && trim($message->content) !== '') {
                return $message->content;
            }
        }

        return $lastReply;
    }

    public function add(Message $message): void
    {
        match ($message->role) {
            'user' => $this->addPrompt($message),
            'assistant' => $this->addReply($message),
            'tool' => $this->addResult($message),
        };
    }

    /** The model would never see the results of its last step's calls, so they do not run. */
    public function addLastReply(Message $reply): void
    {
        $this->addReply($reply);
        $this->answerRest('This call did not run: the step limit was reached.');
    }

    public function answerRest(string $text): void
    {
        foreach ($this->unanswered as $call) {
            $this->addResult(Message::answering($call, $text));
        }
    }

    /** @return list<Message> As they would stand if the prompt ended here. */
    public function interrupted(): array
    {
        $ended = clone $this;
        $ended->answerRest('This call has no result: the prompt was interrupted.');

        return $ended->messages;
    }

    /** For calls whose fate nobody knows. */
    public function close(): void
    {
        $this->answerRest('The result of this call was lost. It may have run.');
    }

    private function addPrompt(Message $prompt): void
    {
        $this->close();
        if ($this->messages !== [] && end($this->messages)->role !== 'assistant') {
            $this->messages[] = new Message('assistant', self::NO_REPLY);
        }
        $this->messages[] = $prompt;
    }

    private function addReply(Message $reply): void
    {
        $this->close();
        if ($this->messages === []) {
            $this->messages[] = new Message('user', '[Earlier messages were removed.]');
        }
        $isEmpty = $reply->calls === [] && trim($reply->content) === '';
        $this->messages[] = $isEmpty ? $reply->withContent(self::NO_REPLY) : $reply;
        $this->unanswered = $reply->calls;
    }

    private function addResult(Message $result): void
    {
        $position = array_search($result->callId, array_column($this->unanswered, 'id'), strict: true);
        if ($position !== false) {
            array_splice($this->unanswered, $position, 1);
            $this->messages[] = $result;
        }
    }
}
