<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use Skillet\Laravel\Support\Json;

/** What goes back to the client: one line of JSON, or nothing. */
final readonly class Answer
{
    private function __construct(
        public string $json,
        public int $status,
    ) {}

    public static function none(): self
    {
        return new self('', 202);
    }

    /** @param array<string, mixed> $result */
    public static function result(string|int $id, array $result): self
    {
        $encoded = array_filter($result, static fn(mixed $value): bool => $value instanceof Encoded);
        $json = Json::encode(['jsonrpc' => '2.0', 'id' => $id, 'result' => (object) array_diff_key($result, $encoded)]);
        foreach ($encoded as $key => $value) {
            // Before the braces that close the result and the message.
            $json = substr_replace($json, ",\"{$key}\":{$value->json}", -2, 0);
        }

        return new self($json, 200);
    }

    /** @param array<string, mixed> $error */
    public static function error(string|int|null $id, array $error, int $status): self
    {
        return new self(Json::encode(['jsonrpc' => '2.0', 'id' => $id, 'error' => $error]), $status);
    }
}
