<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Bubblewrap;

/**
 * The start and the end of a stream, since an error is usually last.
 *
 * @internal
 */
final class Capture
{
    /** The most that a script can make a pipe hold. */
    private const int PIPE_BYTES = 1 << 20;

    private string $head = '';

    private string $tail = '';

    private int $total = 0;

    public function __construct(
        private readonly int $limit,
    ) {}

    /**
     * @param resource $pipe
     * @return int How many bytes were waiting.
     */
    public function drain($pipe): int
    {
        $bytes = (string) stream_get_contents($pipe, self::PIPE_BYTES);
        if ($bytes !== '') {
            $this->head .= substr($bytes, 0, $this->limit - strlen($this->head));
            $this->tail = substr($this->tail . $bytes, -$this->limit);
            $this->total += strlen($bytes);
        }

        return strlen($bytes);
    }

    /** Within the limit, with the line that says what was cut. */
    public function text(): string
    {
        if ($this->total <= $this->limit) {
            return $this->head;
        }
        $notice = "\n[Cut here: this is the start and the end of {$this->total} bytes.]\n";
        $half = max(0, intdiv($this->limit - strlen($notice), 2));

        return mb_strcut($this->head, 0, $half) . $notice . mb_strcut($this->tail, $this->limit - $half + 3);
    }
}
