<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Console\Command;
use Illuminate\Support\Facades\Process;
use Skillet\Laravel\ExtensionException;
use Skillet\Laravel\Support\Extension;
use Symfony\Component\Console\Output\OutputInterface;

/** Runs the script behind `make install` for the PHP that runs Artisan. It needs no extension. */
final class InstallCommand extends Command
{
    /** @var string */
    protected $signature = 'skills:install {--releases= : A URL or folder with the prebuilt assets, or "none" to build}';

    /** @var string */
    protected $description = 'Install the skillet extension into this PHP';

    public function handle(): int
    {
        if (Extension::server() === 'frankenphp') {
            $this->components->error(ExtensionException::FRANKENPHP);

            return self::FAILURE;
        }
        $result = Process::forever()->env(array_filter([
            'PHP' => PHP_BINARY,
            'CALLER' => getcwd(),
            'RELEASES' => $this->option('releases'),
        ]))->run(['bash', dirname(__DIR__, 3) . '/scripts/install'], fn(
            string $_stream,
            string $text,
        ) => $this->output->write($text, false, OutputInterface::OUTPUT_RAW));

        // FrankenPHP's PHP is thread-safe, so this is another.
        if (config('octane.server') === 'frankenphp' && !constant('PHP_ZTS')) {
            $this->components->warn(ExtensionException::FRANKENPHP);
        }

        return $result->successful() ? self::SUCCESS : self::FAILURE;
    }
}
