<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use stdClass;

/** A JSON object from a client, whose members are checked as they are taken. */
final readonly class Params
{
    /** @param array<mixed> $all */
    private function __construct(
        public array $all,
    ) {}

    /** Null for what is no object. PHP clients encode an empty one as a list. */
    public static function from(mixed $value): ?self
    {
        if ($value instanceof stdClass) {
            return new self(get_object_vars($value));
        }

        return $value === [] ? new self([]) : null;
    }

    public function get(string $name): mixed
    {
        return $this->all[$name] ?? null;
    }

    /** @throws ProtocolError */
    public function text(string $name): string
    {
        $value = $this->get($name);

        return is_string($value) ? $value : throw ProtocolError::invalidParams("[{$name}] must be a string.");
    }

    /**
     * One that is left out is empty.
     *
     * @throws ProtocolError
     */
    public function object(string $name): self
    {
        return (
            self::from($this->get($name) ?? []) ?? throw ProtocolError::invalidParams(
                "[{$name}] must be an object.",
                400,
            )
        );
    }
}
