<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use InvalidArgumentException;
use Skillet\Laravel\Facades\Skills;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

final class PackagesTest extends TestCase
{
    /** Each skill is a folder inside the package. */
    private function package(string $name, array $manifest, array $skills, string $in = 'vendor'): void
    {
        $this->folder->write([
            "{$in}/{$name}/composer.json" => json_encode(['name' => $name, 'version' => '1.0.0', ...$manifest]),
        ]);
        foreach ($skills as $folder) {
            $skill = basename($folder === '.' ? $name : $folder);
            $this->folder->write([
                "{$in}/{$name}/{$folder}/SKILL.md" => Folder::md("name: {$skill}\ndescription: From {$name}."),
                "{$in}/{$name}/{$folder}/notes.md" => "Notes on {$skill}.",
            ]);
        }
    }

    private static function names(string ...$packages): array
    {
        return Skills::catalog([Skills::packages($packages)])->names();
    }

    public function test_what_composer_installed_loads_in_each_convention(): void
    {
        foreach ([
            'acme/boost' => [[], ['resources/boost/skills/boost', 'skills/undeclared']],
            'acme/llm' => [['extra' => ['skills' => ['source' => 'ai/skills']]], ['ai/skills/llm']],
            'acme/mate' => [['extra' => ['ai-mate' => ['skills' => ['a', './b/']]]], ['a/mate-a', 'b/mate-b']],
            'acme/mate-one' => [['extra' => ['ai-mate' => ['skills' => 'skills']]], ['skills/mate-one']],
            'acme/listed' => [['extra' => ['ai-agent-skill' => ['s/listed/SKILL.md']]], ['s/listed', 's/unlisted']],
            'acme/object' => [['extra' => ['ai-agent-skill' => ['skills' => ['object/SKILL.md']]]], ['object']],
            'acme/root' => [['extra' => ['ai-agent-skill' => 'SKILL.md']], ['.']],
            'acme/typed' => [['type' => 'ai-agent-skill'], ['.']],
            'acme/plain' => [[], []],
            'other/unnamed' => [[], ['resources/boost/skills/unnamed']],
        ] as $name => [$manifest, $skills]) {
            $this->package($name, $manifest, $skills, in: 'packages');
            $required[$name] = '*';
        }
        $this->folder->write(['composer.json' => json_encode([
            'require' => $required,
            'repositories' => [
                ['type' => 'path', 'url' => 'packages/*/mate*'],
                ['type' => 'path', 'url' => 'packages/*/*', 'options' => ['symlink' => false]],
                ['packagist.org' => false],
            ],
        ])]);
        Php::succeed([Php::ROOT . '/.toolchain/bin/composer', 'install', '--quiet'], $this->folder->path, [
            'COMPOSER_HOME' => base_path('.composer'),
            'COMPOSER_DISABLE_NETWORK' => '1',
        ]);
        $catalog = Skills::catalog([Skills::packages(['acme/*'])]);

        self::assertSame(
            ['boost', 'listed', 'llm', 'mate-a', 'mate-b', 'mate-one', 'object', 'root', 'typed'],
            $catalog->names(),
        );
        self::assertSame([], $catalog->validate());
        foreach ($catalog as $skill) {
            self::assertSame("Notes on {$skill->name}.", $skill->read('notes.md'));
        }
        self::assertSame(['boost', 'unnamed'], self::names('Other/Unnamed', 'acme/b*'));
    }

    public function test_the_setting_adds_packages_after_the_apps_own_skills(): void
    {
        $this->package('acme/billing', [], ['resources/boost/skills/refunds', 'resources/boost/skills/tax']);
        self::assertSame(['refunds', 'shipping'], Skills::catalog()->names());
        config(['skills.packages' => ['acme/billing']]);

        self::assertSame(['refunds', 'shipping', 'tax'], Skills::catalog()->names());
        self::assertSame('Refund an order.', Skills::catalog()->get('refunds')->description);
        self::assertStringContainsString('Notes on tax.', $this->console('skills:show tax notes.md'));
    }

    public function test_a_skill_that_is_declared_or_named_twice_loads_once(): void
    {
        $this->package(
            'acme/all',
            [
                'extra' => [
                    'skills' => ['source' => 'resources/boost/skills/'],
                    'ai-mate' => ['skills' => ['./resources/boost/skills']],
                    'ai-agent-skill' => 'resources/boost/skills/tax/SKILL.md',
                ],
            ],
            ['resources/boost/skills/tax'],
        );
        $catalog = Skills::catalog([Skills::packages(['acme/all', 'acme/*'])]);

        self::assertSame([['tax'], []], [$catalog->names(), $catalog->diagnostics()]);
    }

    public function test_a_package_that_an_installer_moved_is_found(): void
    {
        $this->package('acme/module', [], ['skills/moved'], in: 'modules');
        $this->folder->write(['vendor/composer/installed.json' => json_encode([
            'packages' => [[
                'name' => 'acme/module',
                'install-path' => '../../modules/acme/module',
                'extra' => ['skills' => ['source' => 'skills']],
            ]],
        ])]);

        self::assertSame(['moved'], self::names('acme/module'));

        $this->package('acme/stays', [], ['resources/boost/skills/stays']);
        $this->folder->write([
            'vendor/composer/installed.php' =>
                '<?php return '
                    . var_export([
                        'root' => ['name' => 'acme/app'],
                        'versions' => [
                            'acme/module' => ['install_path' => 'modules/acme/module'],
                            'acme/virtual' => [],
                        ],
                    ], return: true)
                    . ';',
        ]);
        self::assertSame(['moved', 'stays'], self::names('acme/*'));
    }

    public function test_what_gives_no_skill_is_reported_and_a_template_is_never_run(): void
    {
        $this->package('acme/plain', [], []);
        $this->package(
            'acme/broken',
            ['extra' => ['ai-agent-skill' => ['bad/SKILL.md', 'good/SKILL.md', 'gone/SKILL.md']]],
            ['good'],
        );
        $this->package('acme/blade', [], []);
        $this->folder->write([
            'vendor/acme/broken/bad/SKILL.md' => Folder::md('name: bad'),
            'vendor/acme/blade/resources/boost/skills/view/SKILL.blade.php' => '<?php throw new Exception();',
        ]);
        $codes = static fn(string $name) => array_column(
            Skills::catalog([Skills::packages([$name])])->diagnostics(),
            'code',
        );

        self::assertSame(['good'], self::names('acme/*'));
        self::assertEqualsCanonicalizing(['description-missing', 'folder-missing'], $codes('acme/broken'));
        self::assertSame(['folder-missing'], $codes('acme/plain'));
        self::assertSame(['folder-missing'], $codes('acem/*'));
        self::assertCount(1, $codes('acme/blade'));
        self::assertFails(
            InvalidArgumentException::class,
            '[acme/typo] is named as a source of skills, but is not installed',
            static fn() => self::names('acme/typo'),
        );
    }

    public function test_neither_a_name_nor_a_declared_path_leads_out_of_its_package(): void
    {
        foreach (['../resources', 'acme/..', 'acme', 'acme/a/b', ''] as $name) {
            self::assertFails(
                InvalidArgumentException::class,
                "not a package's name",
                static fn() => self::names($name),
            );
        }
        $this->package('acme/climbs', ['extra' => ['skills' => ['source' => '../../../resources/skills']]], []);
        $this->package('acme/links', ['extra' => ['skills' => ['source' => 'skills']]], []);
        $this->folder->write(['vendor/acme/links/skills' => ['link' => resource_path('skills')]]);
        $this->package('acme/file', ['type' => 'ai-agent-skill'], []);
        $this->folder->write(['vendor/acme/file/SKILL.md' => ['link' => resource_path('skills/refunds/SKILL.md')]]);
        foreach (['acme/climbs', 'acme/links', 'acme/file'] as $name) {
            self::assertFails(InvalidArgumentException::class, 'leads out of it', static fn() => self::names($name));
        }
    }
}
