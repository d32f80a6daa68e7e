<?php

declare(strict_types=1);

namespace Skillet\Laravel\Contracts;

/** On a tool. A call that needs approval pauses a conversation, and never runs inside a procedure. */
interface NeedsApproval
{
    /**
     * @param array<mixed> $arguments
     * @param array<mixed> $values
     */
    public function needsApproval(array $arguments, array $values): bool;
}
