<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

use RuntimeException;

final class MalformedFile extends RuntimeException
{
    /** @param int|null $place The line of the eval file. */
    public function __construct(
        string $cause,
        public readonly string $remedy,
        public readonly ?int $place,
    ) {
        parent::__construct($cause);
    }
}
