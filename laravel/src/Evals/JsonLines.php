<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

/** Where things stand in a JSON text, which json_decode() does not say. */
final class JsonLines
{
    private const string STRING = '"(?:[^"\\\\\x00-\x1f]++|\\\\["\\\\/bfnrt]|\\\\u[0-9a-fA-F]{4})*+"';
    private const string SCALAR = self::STRING . '|-?(?:0|[1-9]\d*+)(?:\.\d++)?(?:[eE][+-]?\d++)?|true|false|null';
    private const int MAX_DEPTH = 512;

    /** @var array<string, int> The line of each value in the top two levels, by a path such as /evals/0. */
    public array $values = [];

    /** The line at which the text stops being JSON, or its last. */
    public int $line = 1;

    private int $offset = 0;

    public function __construct(
        private readonly string $json,
    ) {
        if ($this->value('', 0)) {
            $this->take('\z');
        }
    }

    public function column(): int
    {
        return mb_strlen((string) strrchr("\n" . substr($this->json, 0, $this->offset), "\n"));
    }

    private function value(string $path, int $depth): bool
    {
        $start = $this->take('[\[{]|' . self::SCALAR);
        if ($depth <= 2) {
            $this->values[$path] = $this->line;
        }
        if ($start !== '[' && $start !== '{') {
            return $start !== null;
        }
        $end = $start === '[' ? '\]' : '\}';
        if ($this->take($end) !== null) {
            return true;
        }
        $index = 0;
        do {
            $key = $start === '[' ? (string) $index++ : $this->key();
            if (
                $key === null
                || $depth >= self::MAX_DEPTH
                || !$this->value($depth < 2 ? "{$path}/{$key}" : '', $depth + 1)
            ) {
                return false;
            }
        } while ($this->take(',') !== null);

        return $this->take($end) !== null;
    }

    private function key(): ?string
    {
        $key = $this->take(self::STRING);

        return $key === null || $this->take(':') === null ? null : substr($key, 1, -1);
    }

    private function take(string $pattern): ?string
    {
        $space = strspn($this->json, " \t\r\n", $this->offset);
        $this->line += substr_count($this->json, "\n", $this->offset, $space);
        $this->offset += $space;
        $match = [];
        if (preg_match("~{$pattern}~A", $this->json, $match, offset: $this->offset) !== 1) {
            return null;
        }
        $this->offset += strlen($match[0]);

        return $match[0];
    }
}
