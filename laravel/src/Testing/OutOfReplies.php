<?php

declare(strict_types=1);

namespace Skillet\Laravel\Testing;

use LogicException;

/** The faked model was asked for one reply more than the test gave it. */
final class OutOfReplies extends LogicException {}
