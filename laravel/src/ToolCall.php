<?php

declare(strict_types=1);

namespace Skillet\Laravel;

/** A call that ran, one that waits for approval, or one that Skills::fake() should have the model ask for. */
final readonly class ToolCall
{
    /**
     * @param array<mixed> $arguments
     * @param string $result What the model was told.
     * @param bool $failed The tool threw, perhaps after it had done some of its work.
     */
    public function __construct(
        public string $name,
        public array $arguments = [],
        public string $id = '',
        public string $result = '',
        public bool $failed = false,
    ) {}
}
