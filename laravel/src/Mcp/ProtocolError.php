<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use RuntimeException;

/** A JSON-RPC error, with the status that HTTP gives it. Its message goes to the client. */
final class ProtocolError extends RuntimeException
{
    /** @param array<string, mixed>|null $data */
    private function __construct(
        int $code,
        string $message,
        public readonly int $status,
        private readonly ?array $data = null,
    ) {
        parent::__construct($message, $code);
    }

    public static function notJson(): self
    {
        return new self(-32_700, 'The request is not valid JSON.', 400);
    }

    public static function invalidRequest(string $message, int $status = 400): self
    {
        return new self(-32_600, $message, $status);
    }

    public static function tooLarge(): self
    {
        return self::invalidRequest('The request is past the limit of 1 MiB.', 413);
    }

    /** To a client of a 2025 revision, 404 would mean that its session has ended. */
    public static function unknownMethod(Message $message): self
    {
        return new self(
            -32_601,
            "There is no method [{$message->method}].",
            $message->revision()->isLegacy() ? 200 : 404,
        );
    }

    public static function invalidParams(string $message, int $status = 200): self
    {
        return new self(-32_602, $message, $status);
    }

    /** The same for what is hidden as for what does not exist. */
    public static function notServed(string $what, string $uri): self
    {
        return new self(-32_602, "No {$what} is served at this URI.", 200, ['uri' => $uri]);
    }

    /** An exception's own message may name a path or a query. */
    public static function internal(): self
    {
        return new self(-32_603, "The skills could not be read. The app's log says why.", 200);
    }

    public static function headerMismatch(string $header): self
    {
        return new self(-32_020, "The {$header} header is missing, or differs from the request's body.", 400);
    }

    public static function unsupportedVersion(string $requested): self
    {
        return new self(-32_022, 'This protocol version is not supported.', 400, [
            'supported' => Revision::SUPPORTED,
            'requested' => $requested,
        ]);
    }

    public function answer(string|int|null $id = null): Answer
    {
        $error = ['code' => $this->code, 'message' => $this->message];

        return Answer::error($id, $this->data === null ? $error : [...$error, 'data' => $this->data], $this->status);
    }
}
