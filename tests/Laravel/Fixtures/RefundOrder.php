<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Skillet\Laravel\Procedures\Procedure;

class RefundOrder extends Procedure
{
    public static int $built = 0;

    public function __construct(
        private readonly array $whitelist = ['refund'],
    ) {
        self::$built++;
    }

    public function name(): string
    {
        return 'refund-order';
    }

    public function description(): string
    {
        return "Refunds\none order.";
    }

    public function tools(): array
    {
        return $this->whitelist;
    }

    protected function procedure(): string
    {
        return '1. Refund it.';
    }
}
