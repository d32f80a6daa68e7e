<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

use Illuminate\Support\Str;
use stdClass;

/** A tool call in a run or a history, with an id that its result can name. */
final readonly class Call
{
    public string $id;

    /**
     * @param string $arguments JSON, if the model did as it was asked.
     * @param string|null $providerState Whatever the provider wants back with this call. The history keeps it unread.
     */
    public function __construct(
        string $id,
        public string $name,
        public string $arguments,
        public ?string $providerState = null,
    ) {
        // Mistral takes only ids of nine letters and digits.
        $this->id = $id === '' ? Str::random(9) : $id;
    }

    /** Null unless the text is a JSON object, or what models write for no arguments. */
    public static function parse(string $arguments): ?stdClass
    {
        $json = trim($arguments);
        $decoded = in_array($json, ['', 'null', '[]'], strict: true) ? new stdClass() : ModelJson::decode($json);

        return $decoded instanceof stdClass ? $decoded : null;
    }

    /** @return array<mixed>|null */
    public static function decode(string $arguments): ?array
    {
        $parsed = self::parse($arguments);

        return $parsed === null ? null : ModelJson::toArray($parsed);
    }

    public function withArguments(string $arguments): self
    {
        return new self($this->id, $this->name, $arguments, $this->providerState);
    }

    /** Servers parse the arguments in the history, and refuse every later request if they are not an object. */
    public function forHistory(): self
    {
        return $this->withArguments(
            (self::decode($this->arguments) ?? []) === [] ? '{}' : mb_scrub($this->arguments, 'UTF-8'),
        );
    }
}
