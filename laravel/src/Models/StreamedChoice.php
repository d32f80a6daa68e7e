<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Support\Arr;
use stdClass;

/** Puts a stream's chunks together into the choice that a plain request would have got. */
final class StreamedChoice
{
    private const array DETAIL_TEXTS = ['reasoning.text' => 'text', 'reasoning.summary' => 'summary'];

    /** How much the model has written, thinking included. The chunks' envelopes are many times that, and do not count. */
    public int $bytes = 0;

    private mixed $finishReason = null;

    private string $content = '';

    private ?string $reasoning = null;

    /** @var array<int, array<mixed>>|null */
    private ?array $details = null;

    private readonly StreamedCalls $calls;

    public function __construct()
    {
        $this->calls = new StreamedCalls();
    }

    /** @return string The text that this piece adds. */
    public function add(mixed $choice): string
    {
        $finishReason = data_get($choice, 'finish_reason');
        $this->finishReason = blank($finishReason) ? $this->finishReason : $finishReason;

        $delta = data_get($choice, 'delta');
        $text = ChatDecoder::content($delta);
        $this->content .= $text;
        $reasoning = data_get($delta, 'reasoning_content');
        if (is_string($reasoning)) {
            $this->reasoning ??= '';
            $this->reasoning .= $reasoning;
        }
        $details = data_get($delta, 'reasoning_details');
        if (is_array($details)) {
            $this->details ??= [];
            array_map($this->addDetail(...), $details);
        }
        $this->bytes += array_sum(array_map($this->calls->add(...), Arr::wrap(data_get($delta, 'tool_calls'))));
        $this->bytes += strlen($text) + strlen(ChatDecoder::text($reasoning ?? data_get($delta, 'reasoning')));

        return $text;
    }

    /** @throws Failure */
    public function whole(): stdClass
    {
        return (object) [
            'finish_reason' => $this->finishReason ?? throw Failure::cutOff(),
            'message' => (object) [
                'content' => $this->content,
                'tool_calls' => $this->calls->all(),
                'reasoning_content' => $this->reasoning,
                'reasoning_details' => $this->details,
            ],
        ];
    }

    /** A block of thinking comes in pieces, with its signature last, and is refused unless it goes back as one. */
    private function addDetail(mixed $piece): void
    {
        $fields = array_filter((array) $piece, filled(...));
        $last = $this->details[count($this->details ?? []) - 1] ?? null;
        $type = ChatDecoder::text(data_get($piece, 'type'));
        $field = self::DETAIL_TEXTS[$type] ?? null;
        if (
            $field === null
            || $last === null
            || data_get($last, 'type') !== $type
            || data_get($last, 'index') !== data_get($piece, 'index')
        ) {
            $this->details[] = (array) $piece;
            $this->bytes += strlen(serialize($piece));

            return;
        }
        $text = ChatDecoder::text(data_get($piece, $field));
        $fields[$field] = ChatDecoder::text($last[$field] ?? '') . $text;
        $this->details[count($this->details ?? []) - 1] = array_replace($last, $fields);
        $this->bytes += strlen($text);
    }
}
