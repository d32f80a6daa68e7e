<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use stdClass;

/** Puts a stream's chunks together into the choice that a plain request would have got. */
final class StreamedChoice
{
    /** How much the model has written, thinking included. The chunks' envelopes are many times that, and do not count. */
    public int $bytes = 0;

    private mixed $finishReason = null;

    private string $content = '';

    private readonly StreamedReasoning $reasoning;

    /** @var list<StreamedCall> */
    private array $calls = [];

    /** @var array<array-key, StreamedCall> The latest call of each index. */
    private array $open = [];

    public function __construct()
    {
        $this->reasoning = new StreamedReasoning();
    }

    /** @return string The text that this piece adds. */
    public function add(mixed $choice): string
    {
        $finishReason = data_get($choice, 'finish_reason');
        $this->finishReason = blank($finishReason) ? $this->finishReason : $finishReason;

        $delta = data_get($choice, 'delta');
        $text = ChatJson::content($delta);
        $this->content .= $text;
        $this->bytes += strlen($text) + $this->reasoning->add($delta);
        array_map($this->addToCall(...), ChatJson::objects($delta, 'tool_calls'));

        return $text;
    }

    /** @throws Failure */
    public function whole(): stdClass
    {
        return (object) [
            'finish_reason' => $this->finishReason ?? throw Failure::cutOff(),
            'message' => (object) [
                'content' => $this->content,
                'tool_calls' => array_map(static fn(StreamedCall $call): stdClass => $call->whole(), $this->calls),
                ...$this->reasoning->fields(),
            ],
        ];
    }

    private function addToCall(stdClass $piece): void
    {
        $index = ChatJson::text($piece, 'index');
        $call = $this->open[$index] ?? null;
        if ($call === null || !$call->isContinuedBy($piece)) {
            $call = new StreamedCall();
            $this->calls[] = $call;
            $this->open[$index] = $call;
            $this->bytes += strlen(serialize($piece));
            $call->add($piece);

            return;
        }
        $this->bytes += $call->add($piece);
    }
}
