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

    /** @var array<stdClass> */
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
            'reasoning_details' => $this->blocks,
        ], $this->received);
    }

    /** A block's signature comes last, and is refused unless the block goes back as one. */
    private function addBlock(stdClass $piece): int
    {
        $last = end($this->blocks);
        $field = self::GROWING_FIELDS[ChatJson::text($piece, 'type')] ?? null;
        if ($field === null || $last === false || self::identity($last) !== self::identity($piece)) {
            $this->blocks[] = $piece;

            return strlen(serialize($piece));
        }
        $text = ChatJson::text($piece, $field);
        $this->blocks[count($this->blocks) - 1] = (object) array_replace(
            (array) $last,
            array_filter((array) $piece, filled(...)),
            [$field => ChatJson::text($last, $field) . $text],
        );

        return strlen($text);
    }

    /** @return list<string> */
    private static function identity(stdClass $block): array
    {
        return [ChatJson::text($block, 'type'), ChatJson::text($block, 'index')];
    }
}
