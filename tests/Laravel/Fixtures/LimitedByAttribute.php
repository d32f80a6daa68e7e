<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Laravel\Ai\Attributes\MaxSteps;

#[MaxSteps(3)]
abstract class LimitedByAttribute extends Agent {}
