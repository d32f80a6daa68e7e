<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Override;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Support\Settings;

/** What stands wherever no sources are given. It has no state, so an agent or a job that holds it can be queued. */
final class DefaultSources implements Source
{
    public function runsAppCode(): bool
    {
        return app(Tenants::class)->haveSources() || SourceList::of(self::configured())->runsAppCode();
    }

    /** @return list<mixed> */
    #[Override]
    public function skills(): array
    {
        return app(Tenants::class)->sources(self::configured());
    }

    /** @return list<mixed> */
    private static function configured(): array
    {
        $paths = Nesting::flattenList(Settings::list('paths'));
        $packages = Settings::list('packages');

        return $packages === [] ? $paths : [...$paths, new Packages($packages)];
    }
}
