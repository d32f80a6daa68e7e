<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

/** On a tool of Skillet's own that makes more of a near miss than a check against its schema could. */
interface ChecksOwnArguments {}
