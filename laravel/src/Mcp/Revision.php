<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

/** The revision of the protocol that a request speaks. Only the current one states that in each request's _meta. */
final readonly class Revision
{
    public const string CURRENT = '2026-07-28';

    /** Those that start with `initialize`, newest first. */
    public const array LEGACY = ['2025-11-25', '2025-06-18', '2025-03-26'];

    public const array SUPPORTED = [self::CURRENT, ...self::LEGACY];

    private const string VERSION = 'io.modelcontextprotocol/protocolVersion';

    private const string CAPABILITIES = 'io.modelcontextprotocol/clientCapabilities';

    public mixed $stated;

    private mixed $capabilities;

    public function __construct(Params $meta)
    {
        $this->stated = $meta->get(self::VERSION);
        $this->capabilities = $meta->get(self::CAPABILITIES);
    }

    public function isLegacy(): bool
    {
        return $this->stated === null || in_array($this->stated, self::LEGACY, strict: true);
    }

    /** @throws ProtocolError */
    public function requireMeta(): void
    {
        if (is_string($this->stated) && !in_array($this->stated, self::SUPPORTED, strict: true)) {
            throw ProtocolError::unsupportedVersion($this->stated);
        }
        if (!is_string($this->stated) || Params::from($this->capabilities) === null) {
            $keys = self::VERSION . ' and ' . self::CAPABILITIES;

            throw ProtocolError::invalidParams("The request's _meta needs {$keys}.", 400);
        }
    }
}
