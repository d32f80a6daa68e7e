<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Fiber;
use Override;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Support\Settings;
use WeakMap;

/** What stands wherever no sources are given. It keeps the app's closure, and never what that returned. */
final class DefaultSources implements Source
{
    private ?Closure $decide = null;

    /** @var WeakMap<object, true> The fibers that are inside the closure, where the defaults are the configured sources. */
    private WeakMap $deciding;

    public function __construct()
    {
        $this->deciding = new WeakMap();
    }

    public function decideWith(Closure $sources): void
    {
        $this->decide = $sources;
    }

    public function runsAppCode(): bool
    {
        return $this->decide !== null || SourceList::of(self::configured())->runsAppCode();
    }

    /** @return list<mixed> */
    #[Override]
    public function skills(): array
    {
        $decide = $this->decide;
        $fiber = Fiber::getCurrent() ?? $this;
        if ($decide === null || $this->deciding->offsetExists($fiber)) {
            return self::configured();
        }
        $this->deciding[$fiber] = true;
        try {
            return SourceList::of([$decide(self::configured())])->resolve();
        } finally {
            unset($this->deciding[$fiber]);
        }
    }

    /** @return list<mixed> */
    private static function configured(): array
    {
        $paths = Nesting::flattenList(Settings::list('paths'));
        $packages = Settings::list('packages');

        return $packages === [] ? $paths : [...$paths, new Packages($packages)];
    }
}
