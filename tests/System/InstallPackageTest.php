<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use PharData;
use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;
use RecursiveIteratorIterator;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

final class InstallPackageTest extends TestCase
{
    private Folder $folder;
    private string $repository;

    protected function setUp(): void
    {
        $this->folder = new Folder();
        $this->repository = Release::repository($this->folder);
    }

    protected function tearDown(): void
    {
        unset($this->folder);
    }

    /** From a checkout that has been built in. Composer takes an artifact's version from its manifest. */
    private function archive(): string
    {
        foreach (['target', 'build', 'dist', 'vendor', '.toolchain', 'ext/modules'] as $output) {
            $this->folder->write(["repository/{$output}/output" => 'Built.']);
        }
        Shop::composer($this->folder, 'repository', 'config', 'version', Release::version());
        Shop::composer(
            $this->folder,
            'repository',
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
        $url = $type === 'vcs' ? "file://{$this->repository}" : dirname($this->archive());
        $app = Shop::create($this->folder, ['type' => $type, 'url' => $url], '^0.2');
        $artisan = static fn(...$arguments) => Php::succeed(
            [Php::ROOT . '/scripts/php', 'artisan', ...$arguments],
            $app,
        );

        $withoutExtension = Php::succeed([
            'bash',
            '-c',
            '"$0" artisan package:discover && ! "$0" artisan skills:list',
            Php::ROOT . '/.toolchain/bin/php',
        ], $app);
        self::assertMatchesRegularExpression(
            '~skillet/laravel \.+ DONE.*php artisan skills:install~s',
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
