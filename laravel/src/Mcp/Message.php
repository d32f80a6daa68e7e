<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use JsonException;

/** One JSON-RPC request or notification from a client. */
final readonly class Message
{
    public const int MAX_BYTES = 1024 * 1024;

    /** @param string|int|null $id Null in a notification. */
    private function __construct(
        public string|int|null $id,
        public string $method,
        private Params $members,
    ) {}

    /** @throws ProtocolError */
    public static function parse(string $json): self
    {
        if (strlen($json) > self::MAX_BYTES) {
            throw ProtocolError::tooLarge();
        }
        try {
            $members = Params::from(json_decode($json, flags: JSON_THROW_ON_ERROR));
        } catch (JsonException) {
            throw ProtocolError::notJson();
        }

        $method = $members?->get('method');
        if ($members === null || $members->get('jsonrpc') !== '2.0' || !is_string($method)) {
            throw ProtocolError::invalidRequest('Send one JSON-RPC 2.0 request, with a method.');
        }
        $id = $members->get('id');

        return match (true) {
            is_string($id), is_int($id) => new self($id, $method, $members),
            !array_key_exists('id', $members->all) => new self(null, $method, $members),
            default => throw ProtocolError::invalidRequest("A request's id must be a string or an integer."),
        };
    }

    /** @throws ProtocolError */
    public function params(): Params
    {
        return $this->members->object('params');
    }

    /** @throws ProtocolError */
    public function revision(): Revision
    {
        return new Revision($this->params()->object('_meta'));
    }
}
