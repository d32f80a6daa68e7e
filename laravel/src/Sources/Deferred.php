<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Override;
use Skillet\Laravel\Contracts\Source;

/** A closure that returns sources. */
final readonly class Deferred implements Source
{
    public function __construct(
        private Closure $sources,
    ) {}

    /** @return list<mixed> */
    #[Override]
    public function skills(): array
    {
        return [($this->sources)()];
    }
}
