<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

use Illuminate\Foundation\Application;
use Laravel\Ai\AiServiceProvider;
use Skillet\Laravel\SkilletServiceProvider;

/** A real Laravel app in a folder of its own. */
final class App
{
    public const array FILES = [
        'bootstrap/cache/.keep' => '',
        'storage/framework/views/.keep' => '',
        'app/.keep' => '',
        '.env' => "APP_KEY=base64:AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA=\nAPP_ENV=testing\nCACHE_STORE=array\nDB_DATABASE=:memory:\n",
        'composer.json' => '{"autoload": {"psr-4": {"App\\\\": "app/"}}}',
    ];

    public static function in(string $folder): Application
    {
        return Application::configure(basePath: $folder)
            ->withProviders(array_filter([SkilletServiceProvider::class, AiServiceProvider::class], class_exists(...)))
            ->withExceptions()
            ->create();
    }
}
