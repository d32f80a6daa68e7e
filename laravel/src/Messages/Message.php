<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

final readonly class Message
{
    public string $content;

    /**
     * @param 'user'|'assistant'|'tool' $role
     * @param list<Call> $calls What an assistant asks for.
     * @param string|null $callId The call that a tool's message answers.
     * @param SkillMark|null $skill Set while the content is a skill's body or one of its files.
     * @param string|null $providerState Whatever the provider wants back with an assistant's message.
     */
    public function __construct(
        public string $role,
        string $content,
        public array $calls = [],
        public ?string $callId = null,
        public ?SkillMark $skill = null,
        public ?string $providerState = null,
    ) {
        // One stray byte would otherwise keep the app from storing the whole history as JSON. The check is far quicker.
        $this->content = mb_check_encoding($content, 'UTF-8') ? $content : mb_scrub($content, 'UTF-8');
    }

    public static function answering(Call $call, string $text, ?SkillMark $skill = null): self
    {
        return new self('tool', $text, callId: $call->id, skill: $skill);
    }

    /** The content without the notice of a near miss. */
    public function skillText(): string
    {
        return substr($this->content, strlen($this->skill->notice ?? ''));
    }

    public function withContent(string $content): self
    {
        return new self($this->role, $content, $this->calls, $this->callId, $this->skill, $this->providerState);
    }

    /** It keeps its place, since every call needs an answer, and a user's own words. */
    public function unloaded(): self
    {
        if ($this->skill === null) {
            return $this;
        }
        $what = $this->skill->path === null ? 'The instructions of' : "The file [{$this->skill->path}] of";
        $note = "[Unloaded: {$what} skill [{$this->skill->name}] stood here.]";
        $arguments = $this->skill->arguments ?? '';

        return new self($this->role, $arguments === '' ? $note : "{$note}\n\n{$arguments}", callId: $this->callId);
    }
}
