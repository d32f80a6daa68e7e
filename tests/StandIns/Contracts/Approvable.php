<?php

declare(strict_types=1);

namespace Laravel\Ai\Contracts;

use Laravel\Ai\Approvals\Approval;
use Laravel\Ai\Tools\Request;

interface Approvable
{
    public function shouldRequestApproval(Request $request): ?Approval;
}
