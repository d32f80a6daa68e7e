<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Override;
use Stringable;

/** A tool's result that the history can unload later. */
final readonly class SkillText implements Stringable
{
    public function __construct(
        private string $text,
        public SkillMark $mark,
    ) {}

    #[Override]
    public function __toString(): string
    {
        return $this->text;
    }
}
