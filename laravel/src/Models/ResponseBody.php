<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Generator;
use Psr\Http\Message\StreamInterface;
use RuntimeException;

/** Reads a reply as it arrives, within the limits of size and time. */
final class ResponseBody
{
    private const int CHUNK_BYTES = 65_536;

    private float $deadline;

    /** @param float $timeout Seconds, or 0 for no limit. */
    public function __construct(
        private readonly StreamInterface $stream,
        private readonly int $maxBytes,
        private readonly float $timeout,
    ) {
        $this->extendDeadline();
    }

    /** A long answer may take its time, as long as it keeps coming. A provider's keep-alive lines do not count. */
    public function extendDeadline(): void
    {
        $this->deadline = $this->timeout > 0 ? microtime(true) + $this->timeout : INF;
    }

    /** @throws Failure */
    public function ensureWithinLimit(int $bytes): void
    {
        if ($bytes > $this->maxBytes) {
            throw Failure::tooLarge($this->maxBytes);
        }
    }

    /** @throws Failure */
    public function whole(): string
    {
        $body = '';
        foreach ($this->chunks() as $chunk) {
            $body .= $chunk;
            $this->ensureWithinLimit(strlen($body));
        }

        return $body;
    }

    /**
     * @return Generator<int, string>
     * @throws Failure
     */
    public function chunks(): Generator
    {
        try {
            if ($this->stream->isSeekable()) {
                $this->stream->rewind();
            }
            while (!$this->stream->eof()) {
                $chunk = $this->read();
                if (microtime(true) > $this->deadline) {
                    throw Failure::unreachable("It wrote nothing for {$this->timeout} seconds.");
                }
                yield $chunk;
            }
        } catch (RuntimeException) {
            throw Failure::unreachable('The connection broke off or timed out.');
        } finally {
            // Closing is what tells a provider to stop writing.
            $this->stream->isSeekable() ? $this->stream->rewind() : $this->stream->close();
        }
    }

    /** On a chunked connection PHP waits until it has all that was asked for, so ask for one byte, then for what came with it. */
    private function read(): string
    {
        if ($this->stream->isSeekable()) {
            return $this->stream->read(self::CHUNK_BYTES);
        }

        return $this->stream->read(1) . $this->stream->read((int) $this->stream->getMetadata('unread_bytes'));
    }
}
