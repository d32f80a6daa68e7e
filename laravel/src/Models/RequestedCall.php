<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Support\Str;

/** A tool call as the model wrote it. */
final readonly class RequestedCall
{
    public string $id;

    /** @param string $arguments JSON, if the model did as it was asked. */
    public function __construct(
        string $id,
        public string $name,
        public string $arguments,
    ) {
        $this->id = $id === '' ? Str::random(9) : $id;
    }

    /** @return array<mixed>|null Null unless the text is a JSON object, or what models write for no arguments. */
    public static function decode(string $arguments): ?array
    {
        $json = trim($arguments);
        if (in_array($json, ['', 'null', '[]'], strict: true)) {
            return [];
        }
        $decoded = $json[0] === '{' ? json_decode($json, associative: true, flags: JSON_BIGINT_AS_STRING) : null;

        return is_array($decoded) ? $decoded : null;
    }

    /** Servers parse the arguments in the history, and refuse every later request if they are not an object. */
    public function forHistory(): self
    {
        $decoded = self::decode($this->arguments);

        return $decoded === null || $decoded === [] ? new self($this->id, $this->name, '{}') : $this;
    }
}
