<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;
use Skillet\LoadSkill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\McpApp;
use Skillet\Tests\Support\OddSkills;
use Skillet\Tests\Support\Php;

/** The official tools, which scripts/setup-mcp installs, against a real app on loopback. */
final class McpTest extends TestCase
{
    private const string MODULES = Php::ROOT . '/.toolchain/mcp/node_modules';

    private const string EXAMPLES = Php::ROOT . '/examples/resources/skills';

    private const string IMAGE = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\xFF";

    private static ?McpApp $app;

    /** More than a page of skills: the example's, odd ones, and one with every kind of file. */
    public static function setUpBeforeClass(): void
    {
        $skills = [
            ...OddSkills::tree(),
            'assets/SKILL.md' => Folder::md("name: assets\ndescription: Has every kind of file."),
            'assets/images/logo.png' => self::IMAGE,
            'assets/images/large.bin' => random_bytes(3 << 20),
            'assets/notes/a b #1 (é) 100%.md' => "\u{FEFF}A mark, and\r\nCRLF.\u{2028}",
            'assets/notes/latin-1.txt' => "caf\xE9",
            'assets/empty.txt' => '',
            'assets/.env' => 'SECRET=1',
            'hidden/SKILL.md' => Folder::md("description: Not for a model.\ndisable-model-invocation: true"),
            'Not Valid/SKILL.md' => Folder::md('description: No strict host takes this name.'),
        ];
        foreach (range(1, 60) as $number) {
            $skills["plain-{$number}/SKILL.md"] = Folder::md("name: plain-{$number}\ndescription: Fills the page.");
        }
        $paths = var_export(realpath(self::EXAMPLES), return: true);
        self::$app = new McpApp(
            collect($skills)->mapWithKeys(static fn($bytes, $path) => ["skills/{$path}" => $bytes])->all(),
            "config(['skills.paths' => [base_path('skills'), {$paths}]]);",
        );
    }

    public static function tearDownAfterClass(): void
    {
        self::$app = null;
    }

    #[TestWith(['sep-2640-skills-enumeration', 32])]
    #[TestWith(['sep-2640-skills-manifest', 6])]
    #[TestWith(['sep-2640-skills-directory', 7])]
    public function testTheConformanceSuitePasses(string $scenario, int $checks): void
    {
        $output = self::node(
            self::MODULES . '/.bin/conformance',
            'server',
            '--url',
            self::$app->url(),
            '--scenario',
            $scenario,
        );

        self::assertStringContainsString("Passed: {$checks}/{$checks}, 0 failed, 0 warnings", $output);
    }

    public function testTheInspectorVerifiesEveryFile(): void
    {
        $output = self::node(self::MODULES . '/.bin/mcp-inspector', ...[
            '--cli',
            self::$app->url(),
            '--protocol-era',
            'modern',
            '--method',
            'skills/list',
            '--verify',
        ]);
        $reports = array_map(static fn($line) => json_decode($line, associative: true), explode("\n", trim($output)));

        self::assertSame(array_fill_keys(self::servable(), 'verified'), array_column($reports, 'outcome', 'name'));
        self::assertCount(6, array_column($reports, 'files', 'name')['assets']);
    }

    public function testTheCurrentClientVerifiesEveryFileOverStandardStreams(): void
    {
        $output = self::node(__DIR__ . '/mcp/strict-host.cjs', ...self::$app->artisan('skills:mcp'));

        self::assertSame(self::servable(), explode("\n", trim($output)));
    }

    #[TestWith(['http'])]
    #[TestWith(['stdio'])]
    public function testAClientOfA2025RevisionGetsTheTool(string $transport): void
    {
        $server = $transport === 'http' ? [self::$app->url()] : self::$app->artisan('skills:mcp');
        $got = json_decode(self::node(__DIR__ . '/mcp/legacy-client.cjs', ...$server), associative: true);
        $tool = new LoadSkill(self::catalog());

        self::assertSame(['2025-11-25', []], [$got['revision'], $got['errors']]);
        self::assertSame(['LoadSkill' => $tool->description()], array_column($got['tools'], 'description', 'name'));
        self::assertEquals($tool->schema(), $got['tools'][0]['inputSchema']);
        self::assertSame($tool->handle(['name' => 'refund-policy']), $got['skill']['content'][0]['text']);
        self::assertStringEqualsFile(self::EXAMPLES . '/refund-policy/windows.md', $got['file']['content'][0]['text']);
        self::assertSame([false, true], [$got['skill']['isError'], $got['missing']['isError']]);
        self::assertSame(array_slice(self::servable(), 0, 100), array_column($got['resources'], 'name'));
        self::assertSame(self::IMAGE, base64_decode($got['image'][0]['blob'], strict: true));
    }

    private static function catalog(): SkillCatalog
    {
        return new SkillCatalog([self::$app->folder . '/skills', realpath(self::EXAMPLES)]);
    }

    private static function servable(): array
    {
        $catalog = self::catalog()->except(['Not Valid']);

        return array_values(array_filter($catalog->names(), static fn($name) => $catalog->get(
            $name,
        )->isModelInvocable()));
    }

    /** The tools keep their settings and results in the app's folder. */
    private static function node(string ...$arguments): string
    {
        $folder = self::$app->folder->path;

        return Php::succeed([Php::ROOT . '/.toolchain/bin/mcp-node', ...$arguments], $folder, [
            'NODE_PATH' => self::MODULES,
            'HOME' => $folder,
            'NO_COLOR' => '1',
        ]);
    }
}
