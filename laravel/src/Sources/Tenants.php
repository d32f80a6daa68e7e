<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Fiber;
use InvalidArgumentException;
use WeakMap;

/** What the app said at boot of its tenants: which sources the current one has, and how a command becomes one. */
final class Tenants
{
    private ?Closure $sources = null;

    /** @var (Closure(string, Closure): mixed)|null */
    private ?Closure $runner = null;

    /** @var WeakMap<object, true> The fibers that are inside $sources, where the defaults are the configured sources. */
    private WeakMap $deciding;

    public function __construct()
    {
        $this->deciding = new WeakMap();
    }

    public function sourcesUsing(Closure $sources): void
    {
        $this->sources = $sources;
    }

    public function haveSources(): bool
    {
        return $this->sources !== null;
    }

    /**
     * @param list<mixed> $configured
     * @return list<mixed>
     */
    public function sources(array $configured): array
    {
        $decide = $this->sources;
        $fiber = Fiber::getCurrent() ?? $this;
        if ($decide === null || $this->deciding->offsetExists($fiber)) {
            return $configured;
        }
        $this->deciding[$fiber] = true;
        try {
            return Kinds::resolve(Nesting::flatten($decide($configured)));
        } finally {
            unset($this->deciding[$fiber]);
        }
    }

    /** @param Closure(string, Closure): mixed $runner */
    public function runWith(Closure $runner): void
    {
        $this->runner = $runner;
    }

    /** @param Closure(): int $command */
    public function run(string $tenant, Closure $command): int
    {
        $runner = $this->runner ?? throw new InvalidArgumentException(
            'Skillet does not know how to become a tenant. Call Skills::runAsTenantUsing() in a service provider.',
        );
        /** @var int|null $status */
        $status = null;
        $runner($tenant, static function () use ($command, &$status): void {
            $status = $command();
        });

        return $status ?? throw new InvalidArgumentException(
            "The command did not run as tenant [{$tenant}]: the closure of Skills::runAsTenantUsing() never called it.",
        );
    }
}
