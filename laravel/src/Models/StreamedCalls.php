<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use stdClass;

/** The tool calls of a stream, whose arguments come in pieces. */
final class StreamedCalls
{
    /** @var list<stdClass> */
    private array $calls = [];

    /** @var array<array-key, stdClass> The call that a piece with this index continues. */
    private array $open = [];

    /** @return int About how many bytes the piece adds. */
    public function add(mixed $piece): int
    {
        $before = count($this->calls);
        $index = ChatDecoder::text(data_get($piece, 'index'));
        $id = ChatDecoder::text(data_get($piece, 'id'));
        $name = ChatDecoder::text(data_get($piece, 'function.name'));
        $call = $this->open[$index] ?? null;
        // Gemini sends no index, or the same for each call, and sometimes no id.
        $isAnother = $name !== '' && ($id === '' ? $index === '' : $id !== $call?->id);
        if ($call === null || $isAnother && $call->function->name !== '') {
            $call = (object) ['id' => '', 'function' => (object) ['name' => '', 'arguments' => '']];
            $this->calls[] = $call;
            $this->open[$index] = $call;
        }

        $call->id = $call->id === '' ? $id : $call->id;
        $call->function->name = $name === '' ? $call->function->name : $name;
        $arguments = data_get($piece, 'function.arguments') ?? '';
        if (is_string($arguments) && is_string($call->function->arguments)) {
            $call->function->arguments .= $arguments;
        } elseif ($arguments !== '') {
            $call->function->arguments = $arguments;
        }
        foreach (ChatDecoder::CALL_STATE as $field) {
            $call->{$field} = data_get($piece, $field) ?? $call->{$field} ?? null;
        }

        return count($this->calls) > $before ? strlen(serialize($call)) : strlen(ChatDecoder::text($arguments));
    }

    /** @return list<stdClass> */
    public function all(): array
    {
        return $this->calls;
    }
}
