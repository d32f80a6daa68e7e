<?php

declare(strict_types=1);

use Illuminate\Foundation\Application;
use Skillet\Laravel\SkilletServiceProvider;

// An app that installs the package with Composer discovers the provider by itself.
return Application::configure(basePath: dirname(__DIR__))
    ->withProviders([SkilletServiceProvider::class])
    ->withRouting(using: static fn(): mixed => require __DIR__ . '/../routes/web.php')
    ->withMiddleware()
    ->withExceptions()
    ->create();
