<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Override;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Support\Settings;

/** What stands wherever no sources are given. It keeps the app's closure, and never what that returned. */
final class DefaultSources implements Source
{
    private ?Closure $decide = null;

    public function decideWith(Closure $sources): void
    {
        $this->decide = $sources;
    }

    /** @return list<mixed> */
    #[Override]
    public function skills(): array
    {
        return $this->decide === null ? array_values(Settings::list('paths')) : [$this->decide];
    }
}
