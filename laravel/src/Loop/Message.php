<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Skillet\Laravel\Models\RequestedCall;

final readonly class Message
{
    public string $content;

    /**
     * @param 'user'|'assistant'|'tool' $role
     * @param list<RequestedCall> $calls What an assistant asks for.
     * @param string|null $callId The call that a tool's message answers.
     * @param SkillMark|null $skill Set while the content is a skill's body or one of its files.
     */
    public function __construct(
        public string $role,
        string $content,
        public array $calls = [],
        public ?string $callId = null,
        public ?SkillMark $skill = null,
    ) {
        // One stray byte would otherwise keep the app from storing the whole history as JSON.
        $this->content = mb_scrub($content, 'UTF-8');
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
