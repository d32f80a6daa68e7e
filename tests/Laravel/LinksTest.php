<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Foundation\PackageManifest;
use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Laravel\Facades\Skills;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** An app as a deploy tool lays it out: `current` links to a release, whose storage links to a shared folder. */
final class LinksTest extends TestCase
{
    private const array PLACES = [
        'code' => 'releases/1/.ai/skills',
        'storage' => 'releases/1/storage/app/other',
        'outside' => 'outside',
        'sibling' => 'releases/10',
    ];

    private Folder $server;

    /** Each source has a link to a skill in each place, and one to a skill inside itself. */
    private function deploy(string $root, bool $sharedStorage): void
    {
        $this->server = new Folder([
            'shared/.keep' => '',
            'releases/1/.keep' => '',
            'current' => ['link' => 'releases/1'],
        ]);
        $server = $this->server;
        $server->write($sharedStorage ? ['releases/1/storage' => ['link' => '../../shared']] : []);
        $skill = static fn(string $name) => Folder::md("name: {$name}\ndescription: Linked.");
        foreach (['releases/1/resources/skills', 'releases/1/storage/app/tenant', 'mounted'] as $source) {
            $server->write(["{$source}/.kept/SKILL.md" => $skill('itself'), "{$source}/itself" => ['link' => '.kept']]);
            foreach (self::PLACES as $name => $place) {
                $server->write([
                    "{$place}/{$name}/SKILL.md" => $skill($name),
                    "{$source}/{$name}" => ['link' => "{$server}/{$place}/{$name}"],
                ]);
            }
        }
        $server->write([
            'releases/1/public/storage' => ['link' => '../storage/app'],
            'releases/1/uploads' => ['link' => '../../mounted'],
        ]);
        $this->app->setBasePath("{$server}/{$root}");
    }

    public static function layouts(): iterable
    {
        yield 'plain' => ['releases/1', false];
        yield 'storage is a link' => ['releases/1', true];
        yield 'the root is a link too' => ['current', true];
    }

    #[DataProvider('layouts')]
    public function test_only_the_apps_code_links_out_of_its_source_and_only_into_that_code(
        string $root,
        bool $sharedStorage,
    ): void {
        $this->deploy($root, $sharedStorage);
        foreach (['resources/skills', "{$this->server}/current/resources/skills", 'res*/skills'] as $source) {
            self::assertSame(['code', 'itself'], Skills::catalog([$source])->names(), $source);
        }
        foreach ([
            storage_path('app/tenant'),
            'public/storage/tenant',
            'resources/../storage/app/tenant',
            'uploads',
            "{$this->server}/mounted",
        ] as $source) {
            self::assertSame(['itself'], Skills::catalog([$source])->names(), $source);
        }
    }

    public function test_each_source_of_one_catalog_keeps_its_own_rule(): void
    {
        $this->deploy('current', sharedStorage: true);
        $this->server->write([
            'releases/1/modules/billing' => ['link' => '../.ai/skills/billing'],
            'releases/1/.ai/skills/billing/SKILL.md' => Folder::md('description: Billing.'),
        ]);
        $catalog = Skills::catalog(['storage/app/tenant', 'modules']);

        self::assertSame(['billing', 'itself'], $catalog->names());
        self::assertSame(storage_path('app/tenant'), $catalog->sourceOf('itself'));
        self::assertSame(4, substr_count($this->log(), 'link-refused'));
        self::assertStringContainsString('follow_links', $this->log());
    }

    public function test_the_setting_holds_for_every_source(): void
    {
        $this->deploy('current', sharedStorage: true);
        foreach ([
            [false, ['itself']],
            [true, ['code', 'itself', 'outside', 'sibling', 'storage']],
            [["{$this->server}/outside", 'storage/app'], ['itself', 'outside', 'storage']],
        ] as [$setting, $names]) {
            config(['skills.follow_links' => $setting]);
            self::assertSame($names, Skills::catalog(['resources/skills'])->names());
            self::assertSame($names, Skills::catalog(['uploads'])->names());
        }
    }

    public function test_all_of_storage_counts_when_a_tenancy_package_moves_its_path(): void
    {
        $this->deploy('releases/1', sharedStorage: false);
        $this->app->useStoragePath(base_path('storage/tenant7'));

        self::assertSame(['code', 'itself'], Skills::catalog(['resources/skills'])->names());
        self::assertSame(['itself'], Skills::catalog(['storage/app/tenant'])->names());
    }

    public function test_a_worker_follows_the_next_releases_links_at_once(): void
    {
        $this->deploy('current', sharedStorage: true);
        Skills::catalog(['resources/skills']);
        $this->server->write([
            'releases/2/.agents/skills/next/SKILL.md' => Folder::md('description: Next.'),
            'releases/2/resources/skills/next' => ['link' => '../../.agents/skills/next'],
        ]);
        // In another process, so that PHP's cache of real paths keeps the first release.
        Php::succeed(['ln', '-sfn', 'releases/2', "{$this->server}/current"]);

        self::assertSame(['next'], Skills::catalog(['resources/skills'])->names());
    }

    public function test_a_package_that_is_a_link_out_of_the_app_loads_and_is_confined(): void
    {
        $this->deploy('current', sharedStorage: true);
        $this->server->write([
            'package/composer.json' => '{"extra": {"skills": {"source": "skills"}}}',
            'package/skills/own/SKILL.md' => Folder::md('description: Own.'),
            'package/skills/code' => ['link' => "{$this->server}/releases/1/.ai/skills/code"],
            'releases/1/vendor/acme/billing' => ['link' => '../../../../package'],
        ]);
        app(PackageManifest::class)->vendorPath = base_path('vendor');

        self::assertSame(['own'], Skills::catalog(Skills::packages(['acme/billing']))->names());
    }
}
