<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

use Stringable;
use Throwable;

/** A Stringable that counts its renderings, and throws if its text is an exception. */
final class Rendered implements Stringable
{
    public int $times = 0;
    public mixed $owner = null;

    public function __construct(
        private readonly string|Throwable $text,
    ) {}

    public function __toString(): string
    {
        $this->times++;

        return is_string($this->text) ? $this->text : throw $this->text;
    }
}
