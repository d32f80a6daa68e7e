<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Override;
use Skillet\Laravel\Messages\SkillMark;
use Stringable;

/** A tool's result that the history can unload later. */
final readonly class SkillText implements Stringable
{
    /** @param Closure(): mixed $announce Called only if the text reaches the model. */
    public function __construct(
        private string $text,
        public SkillMark $mark,
        public Closure $announce,
    ) {}

    #[Override]
    public function __toString(): string
    {
        return $this->text;
    }
}
