<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use PharData;
use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;
use RecursiveIteratorIterator;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** Real Composer and an empty app. Only the framework is borrowed from the checkout, so that no registry is needed. */
final class InstallPackageTest extends TestCase
{
    private Folder $folder;
    private string $repository;

    protected function setUp(): void
    {
        $root = realpath(Php::ROOT);
        $this->folder = new Folder([
            'shop/bootstrap/cache/.keep' => '',
            'shop/app/.keep' => '',
            'shop/bootstrap/app.php' => '<?php return Illuminate\Foundation\Application::configure(dirname(__DIR__))->withExceptions()->create();',
            'shop/artisan' => <<<PHP
                <?php
                (require '{$root}/vendor/autoload.php')->setPsr4('Skillet\\\\Laravel\\\\', []);
                require __DIR__.'/vendor/autoload.php';
                exit((require __DIR__.'/bootstrap/app.php')->handleCommand(new Symfony\\Component\\Console\\Input\\ArgvInput));
                PHP,
        ]);
        $this->repository = Release::repository($this->folder);
    }

    protected function tearDown(): void
    {
        unset($this->folder);
    }

    private function composer(string $directory, string ...$arguments): void
    {
        $environment = ['COMPOSER_HOME' => "{$this->folder}/composer", 'COMPOSER_ALLOW_SUPERUSER' => '1'];
        Php::succeed(
            [Php::ROOT . '/.toolchain/bin/composer', '--no-interaction', ...$arguments],
            $directory,
            $environment,
        );
    }

    /** From a checkout that has been built in. Composer takes an artifact's version from its manifest. */
    private function archive(): string
    {
        foreach (['target', 'build', 'vendor', '.toolchain', 'ext/modules'] as $output) {
            $this->folder->write(["repository/{$output}/output" => 'Built.']);
        }
        $this->composer($this->repository, 'config', 'version', '0.1.0');
        $this->composer(
            $this->repository,
            'archive',
            '--format=tar',
            "--dir={$this->folder}/artifacts",
            '--file=skillet',
        );

        return "{$this->folder}/artifacts/skillet.tar";
    }

    public function test_the_archive_has_the_sources_and_no_tests_or_build_output(): void
    {
        $archive = $this->archive();
        $files = str_replace(
            "phar://{$archive}/",
            '',
            array_keys(iterator_to_array(new RecursiveIteratorIterator(new PharData($archive)))),
        );

        self::assertSame([], preg_grep('~^(tests|benches|fuzz|examples|\.)|/output$~', $files));
        self::assertSame(
            [],
            array_diff([
                'Cargo.lock',
                'Makefile',
                'scripts/install',
                'src/lib.rs',
                'ext/config.m4',
                'laravel/stubs/skill.stub',
            ], $files),
        );
    }

    #[TestWith(['vcs'])]
    #[TestWith(['artifact'])]
    public function test_laravel_discovers_the_package_and_the_main_job_runs(string $type): void
    {
        $app = "{$this->folder}/shop";
        $this->folder->write(['shop/composer.json' => json_encode([
            'repositories' => [
                ['type' => $type, 'url' => $type === 'vcs' ? "file://{$this->repository}" : dirname($this->archive())],
                ['packagist.org' => false],
            ],
            'replace' => ['laravel/framework' => '13.0.0'],
            'autoload' => ['psr-4' => ['App\\' => 'app/']],
        ])]);
        $artisan = static fn(...$arguments) => Php::succeed(
            [Php::ROOT . '/scripts/php', 'artisan', ...$arguments],
            $app,
        );

        $this->composer($app, 'require', '--no-audit', 'skillet/laravel:^0.1');
        $withoutExtension = Php::succeed([
            'bash',
            '-c',
            '"$0" artisan package:discover && ! "$0" artisan skills:list',
            Php::ROOT . '/.toolchain/bin/php',
        ], $app);
        self::assertMatchesRegularExpression(
            '~skillet/laravel \.+ DONE.*make -C vendor/skillet/laravel install~s',
            $withoutExtension,
        );

        $artisan('config:cache');
        $artisan('make:skill', 'refunds', '--description=Refund an order.');
        $this->folder->write(['shop/resources/skills/refunds/policy.md' => 'Thirty days.']);

        self::assertStringEndsWith("- refunds: Refund an order.\n", $artisan('skills:show'));
        self::assertStringContainsString("<skill_resources>\npolicy.md", $artisan('skills:show', 'refunds'));
        self::assertSame("Thirty days.\n", $artisan('skills:show', 'refunds', 'policy.md'));
    }
}
