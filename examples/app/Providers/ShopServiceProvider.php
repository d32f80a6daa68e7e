<?php

declare(strict_types=1);

namespace App\Providers;

use App\Shop;
use Closure;
use Illuminate\Support\ServiceProvider;
use Skillet\Laravel\Facades\Skills;

/** Gives each shop its own skills, as docs/tenants.md describes. */
final class ShopServiceProvider extends ServiceProvider
{
    public function boot(): void
    {
        Skills::sourcesUsing(static fn(array $configured): array => [
            resource_path('locked-skills'),
            Shop::current()?->skills(),
            $configured,
        ]);
        Skills::runAsTenantUsing(
            static fn(string $id, Closure $command): mixed => (new Shop((int) $id))->run($command),
        );

        $this->loadRoutesFrom(base_path('routes/shop.php'));
    }
}
