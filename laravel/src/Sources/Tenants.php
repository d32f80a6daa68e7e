<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use InvalidArgumentException;

/** How the app becomes one of its tenants, for a command's --tenant. */
final class Tenants
{
    /** @var (Closure(string, Closure): mixed)|null */
    private ?Closure $runner = null;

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
