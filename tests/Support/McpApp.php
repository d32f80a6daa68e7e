<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

use RuntimeException;
use Symfony\Component\Process\Process;

/** An app that serves its skills at /mcp, from routes/web.php, in processes of its own. */
final class McpApp
{
    public readonly Folder $folder;

    private ?Process $server = null;

    /** @param string $boot PHP that runs once the app has booted. */
    public function __construct(array $tree = [], string $boot = '')
    {
        $autoload = var_export(realpath(Php::ROOT . '/tests/bootstrap.php'), return: true);
        $start = "<?php require {$autoload}; \$app = require __DIR__ . '/bootstrap/app.php';";
        $this->folder = new Folder([
            ...App::FILES,
            '.env' => str_replace('testing', 'local', App::FILES['.env']),
            'bootstrap/app.php' => <<<PHP
                <?php
                use Skillet\Laravel\Facades\Skills;
                return Illuminate\Foundation\Application::configure(basePath: dirname(__DIR__))
                    ->withProviders([Skillet\Laravel\SkilletServiceProvider::class])
                    ->withRouting(web: __DIR__ . '/../routes/web.php')
                    ->withMiddleware()
                    ->withExceptions()
                    ->booted(function () { {$boot} })
                    ->create();
                PHP,
            'routes/web.php' => "<?php Skillet\Laravel\Facades\Skills::mcp('/mcp');",
            'index.php' => "{$start} \$app->handleRequest(Illuminate\Http\Request::capture());",
            'artisan' => "{$start} exit(\$app->handleCommand(new Symfony\Component\Console\Input\ArgvInput()));",
            ...$tree,
        ]);
    }

    /** The command line of an artisan command. */
    public function artisan(string ...$arguments): array
    {
        return [realpath(Php::ROOT . '/scripts/php'), "{$this->folder}/artisan", ...$arguments];
    }

    /** A process that reads this app's .env, and none that a test has loaded. */
    public static function process(array $command, array $environment = []): Process
    {
        return new Process($command, env: [...$environment, 'APP_ENV' => false], timeout: 60);
    }

    /** Starts PHP's own web server on loopback. */
    public function url(): string
    {
        if ($this->server === null) {
            $this->server = self::process([
                Php::ROOT . '/scripts/php',
                '-q',
                '-S',
                '127.0.0.1:0',
                "{$this->folder}/index.php",
            ]);
            $this->server->setTimeout(null)->start();
        }
        $address = [];
        while (preg_match('~http://127\.0\.0\.1:\d+~', $this->server->getErrorOutput(), $address) !== 1) {
            $this->server->isRunning() || throw new RuntimeException($this->server->getErrorOutput());
            usleep(2000);
        }

        return "{$address[0]}/mcp";
    }

    public function __destruct()
    {
        $this->server?->stop(0);
    }
}
