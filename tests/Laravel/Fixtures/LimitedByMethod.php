<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

abstract class LimitedByMethod
{
    public ?int $limit = 3;

    public function maxSteps(): ?int
    {
        return $this->limit;
    }
}
