<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Tests\Support\Php;

/** The ways to install that build from source. */
final class InstallExtensionTest extends InstallTestCase
{
    private const array FETCH = [
        'git' => 'git clone -q "file://$PWD/repository" skillet',
        'archive' => 'repository/scripts/package-extension source.tgz && tar -xf source.tgz',
    ];

    /** Each copy of the sources compiles afresh. They share their dependencies, and the optimiser is not under test. */
    protected function environment(): array
    {
        return [
            'PHP' => Release::php(),
            'CARGO_TARGET_DIR' => realpath(Php::ROOT) . '/target/installs',
            'CARGO_PROFILE_RELEASE_LTO' => 'off',
            'CARGO_PROFILE_RELEASE_OPT_LEVEL' => '0',
            'CARGO_PROFILE_RELEASE_CODEGEN_UNITS' => '16',
        ];
    }

    #[TestWith(['git'])]
    #[TestWith(['archive'])]
    public function test_make_install_without_an_asset_says_so_and_builds(string $from): void
    {
        self::assertMatchesRegularExpression(
            '~No prebuilt php_skillet-\S+ from \S+/dist: it is not there.*Building from source~s',
            $this->shell(self::FETCH[$from] . "\nmake -C skillet install"),
        );
        $this->assertWorks('$PHP');
    }

    #[TestWith(['git'])]
    #[TestWith(['archive'])]
    public function test_phpize_configure_make_and_make_install_do_as_pie_expects(string $from): void
    {
        $this->shell(self::FETCH[$from] . <<<'BASH'

            cd skillet/ext
            ${PHP/%php8*/phpize}${PHP##*php}
            ./configure --with-php-config=${PHP/%php8*/php-config}${PHP##*php}
            make
            CARGO_TARGET_DIR=/dev/null make install INSTALL_ROOT="$OLDPWD/root"
            BASH);

        self::assertFileExists("{$this->folder}/skillet/ext/modules/skillet.so");
        $this->assertWorks('$PHP -d "extension=$(find "$PWD/root" -name skillet.so)"');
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
            $this->shell('! make -C repository install PHP_CONFIG=none'),
        );
    }
}
