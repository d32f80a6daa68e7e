<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

/** The tokens of one step, over all its attempts. */
final class Usage
{
    public int $input = 0;

    public int $output = 0;

    public int $cached = 0;

    /**
     * @param mixed $usage The `usage` of a reply.
     * @throws Failure
     */
    public function add(mixed $usage): void
    {
        $this->input += self::count($usage, 'prompt_tokens');
        $this->output += self::count($usage, 'completion_tokens');
        $this->cached += self::count($usage, 'prompt_tokens_details.cached_tokens');
    }

    private static function count(mixed $usage, string $key): int
    {
        $count = data_get($usage, $key) ?? 0;

        return is_numeric($count) && abs((float) $count) <= Completion::MAX_TOKENS
            ? max(0, (int) $count)
            : throw Failure::unreadable("usage.{$key} is no number of tokens.");
    }
}
