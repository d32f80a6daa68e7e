<?php

declare(strict_types=1);

namespace Laravel\Ai\Attributes;

use Attribute;

#[Attribute(Attribute::TARGET_CLASS)]
final class RepairToolCalls {}
