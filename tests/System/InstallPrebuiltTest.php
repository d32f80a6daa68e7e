<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use PharData;
use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Tests\Support\OtherVersion;
use Skillet\Tests\Support\Php;
use Symfony\Component\Process\ExecutableFinder;
use Symfony\Component\Process\Process;

/** An asset from `make dist`, on a machine with no Rust, no compiler and no headers. */
final class InstallPrebuiltTest extends InstallTestCase
{
    private const string PROGRAMS = 'bash cat cp curl dirname env git id install make mkdir mktemp mv rm sed';

    private string $asset;
    private ?Process $server = null;

    protected function setUp(): void
    {
        parent::setUp();
        $this->asset = basename(Release::asset());
        $this->folder->write(['bin/php' => ['link' => Release::php()]]);
        foreach (explode(' ', self::PROGRAMS) as $program) {
            $this->folder->write(["bin/{$program}" => ['link' => (new ExecutableFinder())->find($program)]]);
        }
    }

    protected function tearDown(): void
    {
        $this->server?->stop(0);
        parent::tearDown();
    }

    protected function environment(): array
    {
        return ['PATH' => "{$this->folder}/bin", 'no_proxy' => '127.0.0.1'];
    }

    private function publish(string $folder, ?string $zip = null): void
    {
        $this->folder->write([
            "{$folder}/{$this->asset}" => $zip ?? file_get_contents(Release::asset()),
            "{$folder}/{$this->asset}.sha256" => $zip === null
                ? file_get_contents(Release::asset() . '.sha256')
                : hash('sha256', $zip),
        ]);
    }

    /** The URL of the folder www. */
    private function serve(): string
    {
        $this->folder->write(['www/.keep' => '']);
        $command = [PHP_BINARY, '-n', '-q', '-S', '127.0.0.1:0', __DIR__ . '/release-server.php'];
        $this->server = new Process($command, "{$this->folder}/www");
        $this->server->start();
        $this->server->waitUntil(static fn($_, $text) => str_contains($text, 'started'));

        return (string) str($this->server->getErrorOutput())->match('~http://127\.0\.0\.1:\d+~');
    }

    private function zip(string $name, string $content): string
    {
        (new PharData("{$this->folder}/made.zip"))->addFromString($name, $content);

        return file_get_contents("{$this->folder}/made.zip");
    }

    public function test_the_asset_has_pies_name_and_a_checksum_that_sha256sum_takes(): void
    {
        $version = preg_quote(Release::version(), '~');

        self::assertMatchesRegularExpression(
            "~^php_skillet-v{$version}_php8\.\d-(x86_64|arm64)-linux-glibc-nts\.zip$~",
            $this->asset,
        );
        self::assertSame(
            "{$this->asset}: OK\n",
            Php::succeed(['sha256sum', '-c', "{$this->asset}.sha256"], dirname(Release::asset())),
        );
    }

    #[TestWith(['"$PWD/www/my assets/"'])]
    #[TestWith(['"www/my assets"'])]
    #[TestWith(['"~/my assets"'])]
    #[TestWith(['"file://$(echo "$PWD"/www/my*/*.zip)"'])]
    #[TestWith(['$URL/my%20assets'])]
    #[TestWith(['$URL/moved/my%20assets/'])]
    #[TestWith(['$URL/releases'])]
    #[TestWith(['$URL/releases/download'])]
    public function test_it_installs_from_a_folder_or_a_url(string $releases): void
    {
        $this->publish('www/my assets');
        $this->publish('www/releases/download/v' . Release::version());
        $environment = ['URL' => $this->serve(), 'HOME' => "{$this->folder}/www"];
        $install = "make -C repository install RELEASES={$releases}";

        self::assertStringContainsString(Release::version() . ' is installed', $this->shell($install, $environment));
        $this->assertWorks('php');
        self::assertStringContainsString('already enabled', $this->shell($install, $environment));
    }

    #[TestWith(['flipped', 'does not match its checksum'])]
    #[TestWith(['unchecked', 'has no checksum'])]
    #[TestWith(['empty checksum', 'does not match its checksum'])]
    #[TestWith(['cut', 'did not arrive whole'])]
    #[TestWith(['no zip', 'cannot be unpacked'])]
    #[TestWith(['no library', 'does not load'])]
    #[TestWith(['bad library', 'does not load'])]
    public function test_a_damaged_asset_stops_it_and_changes_nothing(string $damage, string $message): void
    {
        $this->folder->write(['extensions/skillet.so' => 'The old one.']);
        $this->publish('www', match ($damage) {
            'no zip' => 'Sign in to continue.',
            'no library' => $this->zip('README', 'Empty.'),
            'bad library' => $this->zip('skillet.so', 'Not a library.'),
            default => null,
        });
        $file = "www/{$this->asset}";
        match ($damage) {
            'flipped' => $this->folder->write([$file => substr_replace(
                file_get_contents(Release::asset()),
                '??',
                99,
                2,
            )]),
            'unchecked' => $this->folder->remove("{$file}.sha256"),
            'empty checksum' => $this->folder->write(["{$file}.sha256" => '']),
            default => null,
        };

        $output = $this->shell(
            '! make -C repository install RELEASES=' . $this->serve() . ($damage === 'cut' ? '/cut' : ''),
        );

        self::assertStringContainsString($message, $output);
        self::assertStringNotContainsString('Building', $output);
        self::assertSame(
            ['skillet.so', 'folder.ini'],
            array_map(basename(...), glob("{$this->folder}/{extensions,ini}/*", GLOB_BRACE)),
        );
        self::assertStringEqualsFile("{$this->folder}/extensions/skillet.so", 'The old one.');
    }

    #[TestWith(['RELEASES=nowhere', 'from nowhere: it is not there'])]
    #[TestWith(['RELEASES=${URL/:\/\//://ada:secret@}/other', '/other: it is not there'])]
    #[TestWith(['RELEASES=$URL/down', 'the server answered 503'])]
    #[TestWith([
        'RELEASES=www; sed -i "s/^version = .*/version = \"0.2.99\"/" repository/Cargo.toml',
        'No prebuilt php_skillet-v0.2.99',
    ])]
    #[TestWith(['RELEASES=www; echo >>repository/src/lib.rs', 'built from other sources'])]
    public function test_without_an_asset_that_fits_it_says_why_and_turns_to_building(
        string $setUp,
        string $message,
    ): void {
        $this->publish('www');

        $output = $this->shell("export {$setUp}; ! make -C repository install", ['URL' => $this->serve()]);

        self::assertMatchesRegularExpression(
            '~' . preg_quote($message, '~') . '.*Building.*cargo is not on PATH~s',
            $output,
        );
        self::assertStringNotContainsString('secret', $output);
        self::assertDirectoryDoesNotExist("{$this->folder}/extensions");
    }

    #[TestWith(['server', '^0.2'])]
    #[TestWith(['server', 'dev-main'])]
    #[TestWith(['folder', '^0.2'])]
    public function test_it_finds_the_releases_of_the_repository_that_composer_used(
        string $origin,
        string $version,
    ): void {
        $this->publish(
            $origin === 'server' ? 'www/acme/skillet/releases/download/v' . Release::version() : 'repository/dist',
        );
        $this->shell(
            'git clone -q --bare --no-local repository www/acme/skillet.git; git -C www/acme/skillet.git update-server-info',
        );
        $url = $origin === 'server' ? $this->serve() . '/acme/skillet.git' : '../repository';
        Shop::create($this->folder, ['type' => 'git', 'url' => $url], $version);

        self::assertStringContainsString('is installed', $this->shell('make -C shop/vendor/skillet/laravel install'));
        $this->assertWorks('php');
    }

    /** These are only worked out. Nothing is asked of them. */
    #[TestWith(['git@example.test:acme/skillet.git', 'https://example.test/acme/skillet'])]
    #[TestWith(['ssh://git@example.test:2222/acme/skillet.git', 'https://example.test/acme/skillet'])]
    #[TestWith(['https://example.test/acme/skillet.github.git/', 'https://example.test/acme/skillet.github'])]
    public function test_each_form_of_a_git_url_leads_to_its_hosts_releases(string $url, string $page): void
    {
        $installed = ['packages' => [['name' => 'skillet/laravel', 'source' => ['url' => $url]]]];
        $this->folder->write([
            'vendor/composer/installed.json' => json_encode($installed),
            'vendor/skillet/laravel/.keep' => '',
        ]);

        self::assertSame(
            "{$page}/releases/download/v1",
            $this->shell('cd vendor/skillet/laravel; php "$OLDPWD/repository/scripts/asset.php" releases v1'),
        );
    }

    public function test_an_older_copy_that_php_still_loads_is_not_called_installed(): void
    {
        $this->publish('www');
        $this->folder->write([
            'ini/old.ini' => 'extension=' . OtherVersion::build($this->folder, '0.1.0', 'debian-php-config'),
        ]);

        self::assertStringContainsString('loads 0.1.0', $this->shell('! make -C repository install RELEASES=www'));
    }

    /** Laravel needs the toolchain's PHP, so the asset is packed from that PHP's build. */
    public function test_artisan_installs_it_into_the_php_that_lacks_it(): void
    {
        $script = [PHP_BINARY, '-n', 'scripts/asset.php'];
        $this->asset = Php::succeed([...$script, 'name', 'v' . Release::version()], Php::ROOT);
        Php::succeed([
            ...$script,
            'pack',
            realpath(Php::ROOT . '/build/skillet.so'),
            "{$this->folder}/made.zip",
        ], Php::ROOT);
        $this->publish('shop/assets', file_get_contents("{$this->folder}/made.zip"));
        Shop::create($this->folder, ['type' => 'git', 'url' => "{$this->folder}/repository"], '^0.2');
        // Its shared extensions stay where they are.
        foreach (glob(PHP_EXTENSION_DIR . '/*.so') as $library) {
            basename($library) === 'skillet.so'
                || $this->folder->write(['extensions/' . basename($library) => ['link' => $library]]);
        }
        $environment = [
            'PHP_INI_SCAN_DIR' => "{$this->folder}/ini:" . getenv('PHP_INI_SCAN_DIR'),
            'LARAVEL' => PHP_BINARY,
        ];
        $artisan = fn($command) => $this->shell("cd shop; {$command}", $environment);

        self::assertStringContainsString('php artisan skills:install', $artisan('! $LARAVEL artisan skills:list'));
        self::assertStringContainsString('No prebuilt', $artisan('! $LARAVEL artisan skills:install'));
        self::assertStringContainsString('is installed', $artisan('$LARAVEL artisan skills:install --releases=assets'));
        self::assertStringContainsString(Release::version(), $artisan('$LARAVEL artisan about --only=skillet'));
    }
}
