<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use InvalidArgumentException;
use Skillet\Laravel\Support\Settings;

/** What one run may use. Sizes are bytes. */
final readonly class Limits
{
    public function __construct(
        public float $timeout,
        public int $memory,
        public int $processes,
        public int $output,
        public int $disk,
        public int $files,
    ) {
        /** @var int|float $limit */
        foreach (get_object_vars($this) as $name => $limit) {
            // To tmpfs, a size of zero is no limit.
            if ($limit <= 0) {
                throw new InvalidArgumentException("The setting skills.scripts.{$name} must be above zero.");
            }
        }
    }

    public static function configured(): self
    {
        return new self(
            Settings::number('scripts.timeout', 30),
            Settings::integer('scripts.memory', 512 << 20),
            Settings::integer('scripts.processes', 64),
            Settings::integer('scripts.output', 64 << 10),
            Settings::integer('scripts.disk', 256 << 20),
            Settings::integer('scripts.files', 10_000),
        );
    }
}
