<?php

declare(strict_types=1);

namespace Skillet\Laravel\Contracts;

use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Models\ModelRequest;

/** One step of the loop. Write your own to use another API. */
interface Model
{
    /** @throws ModelException */
    public function complete(ModelRequest $request): Completion;
}
