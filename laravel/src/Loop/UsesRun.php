<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

/** On a tool of Skillet's own that needs more of its run than the values. */
interface UsesRun
{
    /** The tool as it serves one step of that run. The original may be serving other runs, so it must not change. */
    public function forRun(RunScope $scope): static;
}
