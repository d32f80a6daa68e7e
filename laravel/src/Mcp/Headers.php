<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use Symfony\Component\HttpFoundation\HeaderBag;

/** Over HTTP, headers repeat parts of the body. A proxy may have acted on them, so the two must agree. */
final readonly class Headers
{
    private const array NAMED_BY = ['tools/call' => 'name', 'resources/read' => 'uri'];

    public function __construct(
        private HeaderBag $headers,
    ) {}

    /** @throws ProtocolError */
    public function check(Message $message): void
    {
        $revision = $message->revision();
        $version = $this->headers->get('MCP-Protocol-Version');
        if (is_string($revision->stated) && $version !== $revision->stated) {
            throw ProtocolError::headerMismatch('MCP-Protocol-Version');
        }
        if ($version === Revision::CURRENT) {
            $revision->requireMeta();
        }
        // `initialize` is where an unknown version is negotiated.
        if (!in_array($version, [null, ...Revision::SUPPORTED], strict: true) && $message->method !== 'initialize') {
            throw ProtocolError::unsupportedVersion((string) $version);
        }

        $param = self::NAMED_BY[$message->method] ?? null;
        $repeated = [
            'Mcp-Method' => $message->method,
            'Mcp-Name' => $param === null ? null : $message->params()->get($param),
        ];
        foreach (array_filter($repeated, is_string(...)) as $header => $expected) {
            $value = $this->decoded($header);
            if ($value === null ? !$revision->isLegacy() : $value !== $expected) {
                throw ProtocolError::headerMismatch($header);
            }
        }
    }

    private function decoded(string $header): string|false|null
    {
        $value = $this->headers->get($header);
        if ($value === null) {
            return null;
        }
        $value = trim($value, " \t");

        return str_starts_with($value, '=?base64?') && str_ends_with($value, '?=')
            ? base64_decode(substr($value, 9, -2), strict: true)
            : $value;
    }
}
