<?php

declare(strict_types=1);

namespace Skillet\Laravel\Contracts;

use Skillet\Laravel\Scripts\SandboxException;
use Skillet\Laravel\Scripts\Script;
use Skillet\Laravel\Scripts\ScriptResult;

/** Where scripts run. Bind your own in the container to use a container or a hosted sandbox. */
interface Sandbox
{
    /**
     * Runs the script in its workspace, within its limits. One that fails or is stopped is a result.
     *
     * @throws SandboxException When the fault is not the script's.
     */
    public function run(Script $script): ScriptResult;

    /** @throws SandboxException With the reason, if nothing could run now. `artisan about` shows it. */
    public function check(): void;
}
