<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use stdClass;

/** A stream's thinking, which some providers want back whole. */
final class StreamedReasoning
{
    /** The kinds of OpenRouter's blocks that come in pieces, and the field that grows. */
    private const array GROWING_FIELDS = ['reasoning.text' => 'text', 'reasoning.summary' => 'summary'];

    /** @var array<string, true> Only a field that came may go back. */
    private array $received = [];

    private string $content = '';

    /** @var array<int, array<mixed>> */
    private array $blocks = [];

    /** @return int About how many bytes the piece adds. */
    public function add(mixed $delta): int
    {
        $content = data_get($delta, 'reasoning_content');
        if (is_string($content)) {
            $this->received['reasoning_content'] = true;
            $this->content .= $content;
        }
        if (is_array(data_get($delta, 'reasoning_details'))) {
            $this->received['reasoning_details'] = true;
        }

        return (
            strlen(is_string($content) ? $content : ChatJson::text($delta, 'reasoning'))
            + array_sum(array_map($this->addBlock(...), ChatJson::objects($delta, 'reasoning_details')))
        );
    }

    /** @return array<string, mixed> */
    public function fields(): array
    {
        return array_intersect_key([
            'reasoning_content' => $this->content,
            'reasoning_details' => array_map(static fn(array $block): object => (object) $block, $this->blocks),
        ], $this->received);
    }

    /** A block's signature comes last, and is refused unless the block goes back as one. */
    private function addBlock(stdClass $piece): int
    {
        $last = array_key_last($this->blocks);
        $field = self::GROWING_FIELDS[ChatJson::text($piece, 'type')] ?? null;
        if ($field === null || $last === null || self::identity($this->blocks[$last]) !== self::identity($piece)) {
            $this->blocks[] = (array) $piece;

            return strlen(serialize($piece));
        }

        $text = ChatJson::text($piece, $field);
        $this->blocks[$last] = array_replace($this->blocks[$last], array_filter((array) $piece, filled(...)), [
            $field => is_string($this->blocks[$last][$field] ?? null) ? $this->blocks[$last][$field] : '',
        ]);
        // In place, since a copy for each piece would take the square of a long thought's time.
        // @mago-expect analysis:mixed-operand
        $this->blocks[$last][$field] .= $text;

        return strlen($text);
    }

    /** @return list<string> */
    private static function identity(mixed $block): array
    {
        return [ChatJson::text($block, 'type'), ChatJson::text($block, 'index')];
    }
}
