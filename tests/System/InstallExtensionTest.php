<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** For Debian's PHP, with its extension folder and its ini folder moved into the test's own. */
final class InstallExtensionTest extends TestCase
{
    private const array FETCH = [
        'git' => 'git clone -q "file://$PWD/repository" skillet',
        'archive' => 'repository/scripts/package-extension source.tgz && tar -xf source.tgz',
    ];

    private Folder $folder;

    protected function setUp(): void
    {
        $tools = realpath(Php::ROOT) . '/.toolchain/bin';
        $this->folder = new Folder(['ini/.keep' => '']);
        $this->folder->write([
            'bin/php' => ['link' => "{$tools}/debian-php"],
            'bin/phpize' => ['link' => "{$tools}/debian-phpize"],
            'bin/php-config' => "#!/bin/sh\n[ \"\$1\" != --extension-dir ] || exec echo '{$this->folder}/extensions'\nexec '{$tools}/debian-php-config' \"\$@\"\n",
        ]);
        chmod("{$this->folder}/bin/php-config", 0o755);
        Release::repository($this->folder);
    }

    protected function tearDown(): void
    {
        unset($this->folder);
    }

    private function shell(string $commands): string
    {
        return Php::succeed(
            ['bash', '-ec', $commands],
            $this->folder->path,
            [
                'PATH' => "{$this->folder}/bin:" . getenv('PATH'),
                'PHP' => false,
                'PHP_CONFIG' => "{$this->folder}/bin/php-config",
                'PHP_INI_SCAN_DIR' => "{$this->folder}/ini",
                // Shared, so that the dependencies compile once.
                'CARGO_TARGET_DIR' => realpath(Php::ROOT) . '/target/installs',
            ],
            seconds: 1200,
        );
    }

    #[TestWith(['git'])]
    #[TestWith(['archive'])]
    public function test_make_install_builds_copies_and_enables_it(string $from): void
    {
        $this->shell(self::FETCH[$from] . "\nmake -C skillet install");

        self::assertSame("ok\n", $this->shell('php repository/tests/System/exercise.php'));
        self::assertStringContainsString('already enabled', $this->shell('make -C skillet install 2>&1'));
    }

    #[TestWith(['git'])]
    #[TestWith(['archive'])]
    public function test_phpize_configure_make_and_make_install_do_as_pie_expects(string $from): void
    {
        $this->shell(
            self::FETCH[$from] . "\ncd skillet/ext; phpize; ./configure; make; CARGO_TARGET_DIR=/dev/null make install",
        );

        self::assertFileExists("{$this->folder}/skillet/ext/modules/skillet.so");
        self::assertSame(
            "ok\n",
            $this->shell('php -d "extension=$PWD/extensions/skillet.so" repository/tests/System/exercise.php'),
        );
    }

    public function test_the_source_archive_has_pies_manifest_at_its_root(): void
    {
        $this->shell(self::FETCH['archive']);
        $manifest = json_decode(file_get_contents("{$this->folder}/skillet/composer.json"), associative: true);

        self::assertSame('php-ext', $manifest['type']);
        self::assertFileExists("{$this->folder}/skillet/{$manifest['php-ext']['build-path']}/config.m4");
    }

    public function test_missing_headers_are_named(): void
    {
        self::assertMatchesRegularExpression(
            '/headers of PHP 8\.\d are missing.*apt-get install php8/s',
            $this->shell('! make -C repository install PHP_CONFIG=none 2>&1'),
        );
    }
}
