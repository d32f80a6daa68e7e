<?php

declare(strict_types=1);

namespace Laravel\Ai\Approvals;

final class Approval {}
