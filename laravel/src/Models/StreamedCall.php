<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Support\Arr;
use stdClass;

/** A tool call whose arguments come in pieces. */
final class StreamedCall
{
    private string $id = '';

    private string $name = '';

    private string $arguments = '';

    /** Some servers send the arguments whole, and not as text. */
    private mixed $wholeArguments = null;

    /** @var array<mixed> */
    private array $state = [];

    /** For a piece with this call's index. Gemini sends no index, or the same for each call, and sometimes no id. */
    public function isContinuedBy(stdClass $piece): bool
    {
        $id = ChatJson::text($piece, 'id');

        return (
            $this->name === ''
            || ChatJson::text($piece, 'function.name') === ''
            || ($id === '' ? ChatJson::text($piece, 'index') !== '' : $id === $this->id)
        );
    }

    /** @return int How many bytes of arguments the piece adds. */
    public function add(stdClass $piece): int
    {
        $this->id = $this->id === '' ? ChatJson::text($piece, 'id') : $this->id;
        $this->name = $this->name === '' ? ChatJson::text($piece, 'function.name') : $this->name;
        $this->state = Arr::whereNotNull(Arr::only((array) $piece, ChatDecoder::CALL_STATE)) + $this->state;
        $arguments = data_get($piece, 'function.arguments') ?? '';
        if (!is_string($arguments)) {
            $this->wholeArguments = $arguments;

            return 0;
        }
        $this->arguments .= $arguments;

        return strlen($arguments);
    }

    public function whole(): stdClass
    {
        $function = ['name' => $this->name, 'arguments' => $this->wholeArguments ?? $this->arguments];

        return (object) ['id' => $this->id, 'function' => $function, ...$this->state];
    }
}
