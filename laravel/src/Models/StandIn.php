<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Skillet\Laravel\Contracts\Model;
use Throwable;

/** A test's model. Once it is bound in the container it answers every run, even one that was given a model. */
interface StandIn extends Model
{
    /** Whether a tool's exception ends the prompt, where in production the model would be told that the tool failed. */
    public function failsTestOn(Throwable $failure): bool;
}
