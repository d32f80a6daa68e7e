<?php

declare(strict_types=1);

use Composer\Autoload\ClassLoader;

require_once __DIR__ . '/../vendor/autoload.php';

// The same tests run against the real laravel/ai wherever it is installed.
if (!trait_exists(Laravel\Ai\Promptable::class)) {
    $standIns = new ClassLoader();
    $standIns->addPsr4('Laravel\\Ai\\', __DIR__ . '/StandIns');
    if (getenv('LARAVEL_AI_FORM') === 'earlier') {
        $standIns->addPsr4('Laravel\\Ai\\', __DIR__ . '/StandIns/Earlier', prepend: true);
    }
    $standIns->register();
}
