<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Auth\GenericUser;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\Gate;
use Illuminate\Support\Facades\Http;
use Illuminate\Support\Facades\Route;
use PHPUnit\Framework\Attributes\TestWith;
use RuntimeException;
use Skillet\Laravel\Facades\Skills;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\McpApp;
use Skillet\Tests\Support\Rendered;

final class McpGuardsTest extends McpTestCase
{
    public function testThereIsNoRouteUntilTheAppAddsOne(): void
    {
        self::assertStringNotContainsString(
            'Skillet',
            json_encode(array_column(Route::getRoutes()->getRoutes(), 'action')),
        );
    }

    #[TestWith(['local', 200])]
    #[TestWith(['production', 403])]
    #[TestWith(['staging', 403])]
    #[TestWith(['testing', 403])]
    public function testWithoutAGateOnlyTheLocalEnvironmentIsServed(string $environment, int $status): void
    {
        $this->app['env'] = $environment;
        Skills::mcp('/mcp');

        $this->rpc('skills/list')->assertStatus($status);
        $this->send(['jsonrpc' => '2.0', 'id' => 1, 'method' => 'tools/list'])->assertStatus($status);
    }

    public function testTheGateGetsTheUserAndTheRequest(): void
    {
        Skills::mcp('/mcp');
        Gate::define('readSkills', static fn($user, Request $request) => $request->header('X-Team') === $user->id);
        $status = fn($team) => $this->rpc('skills/list', headers: ['X-Team' => $team])->status();

        self::assertSame(403, $status('a'));
        $this->actingAs(new GenericUser(['id' => 'a']));
        self::assertSame([200, 403], [$status('a'), $status('b')]);
    }

    public function testAGateThatThrowsRefuses(): void
    {
        Skills::mcp('/mcp');
        Gate::define('readSkills', static fn(?object $_user) => throw new RuntimeException('No table.'));

        $this->rpc('skills/list')->assertForbidden()->assertDontSee('No table.');
        self::assertStringContainsString('No table.', $this->log());
    }

    #[TestWith(['production', 'https://app.test', 200])]
    #[TestWith(['production', 'https://studio.test:8443', 200])]
    #[TestWith(['production', 'http://app.test', 403])]
    #[TestWith(['production', 'https://app.test:444', 403])]
    #[TestWith(['production', 'https://app.test.other.test', 403])]
    #[TestWith(['production', 'http://localhost:6274', 403])]
    #[TestWith(['local', 'http://localhost:6274', 200])]
    #[TestWith(['local', 'http://[::1]', 200])]
    #[TestWith(['local', 'http://localhost.other.test', 403])]
    #[TestWith(['local', 'http://rebound.test', 403])]
    #[TestWith(['local', 'null', 403])]
    #[TestWith(['local', '*', 403])]
    #[TestWith(['local', '', 403])]
    public function testOnlyTheAppsOwnOriginsAreServed(string $environment, string $origin, int $status): void
    {
        $this->app['env'] = $environment;
        config(['app.url' => 'https://App.test:443/shop', 'cors.allowed_origins' => ['*', 'https://studio.test:8443']]);
        $this->serve();

        $this->rpc('skills/list', [], ['Origin' => $origin], 'http://rebound.test/mcp')->assertStatus($status);
    }

    public function testEachTenantGetsItsOwnSkillsThroughMiddleware(): void
    {
        $this->serve();
        $this->app->instance('tenant-middleware', static function (Request $request, $next) {
            app()->instance('tenant', $request->route('agent'));

            return $next($request);
        });
        Skills::mcp('/{agent}/mcp')->middleware('tenant-middleware');
        Skills::sourcesUsing(static fn() => [new Skill('policy', 'Of ' . app('tenant'), app('tenant'))]);

        foreach (['acme', 'globex', 'acme'] as $tenant) {
            $entry = $this->rpc('skills/list', uri: "/{$tenant}/mcp")->json('result.skills.0');
            $text = $this->rpc('resources/read', ['uri' => $entry['uri']], uri: "/{$tenant}/mcp")->json(
                'result.contents.0.text',
            );

            self::assertStringEndsWith("\n{$tenant}\n", $text);
            self::assertSame('sha256:' . hash('sha256', $text), $entry['resources'][0]['digest']);
        }
    }

    public function testARouteMayServeAnAgentsSkills(): void
    {
        $this->serve();
        $this->app->bind(Agent::class, static fn() => new Agent([new Skill('own', 'Its own.', 'Body.')]));
        Skills::mcp('/agent', Agent::class);

        self::assertSame([['own'], ['refunds', 'shipping']], [$this->listed('/agent'), $this->listed()]);
    }

    public function testARouteOfTheWebGroupIsStatelessAndSurvivesTheRouteCache(): void
    {
        $app = new McpApp([
            'routes/web.php' => "<?php Skillet\Laravel\Facades\Skills::mcp('/mcp', 'agent')->middleware('throttle:9,1');",
        ], "app()->instance('agent', new class { function skills() { return [new Skillet\Skill('own', 'D.', 'B.')]; } });");
        McpApp::process($app->artisan('route:cache'))->mustRun();
        $app->folder->write(['routes/web.php' => '<?php']);

        $response = Http::post($app->url(), [
            'jsonrpc' => '2.0',
            'id' => 1,
            'method' => 'resources/list',
        ]);

        self::assertSame(['own'], $response->json('result.resources.*.name'), $response->body());
        self::assertSame(['9', ''], [$response->header('X-RateLimit-Limit'), $response->header('Set-Cookie')]);
    }

    public function testDisabledAndHiddenSkillsAreAsIfTheyDidNotExist(): void
    {
        $this->serve();
        config(['skills.disabled' => ['refunds']]);
        $this->skills([
            'hidden/SKILL.md' => Folder::md("description: D.\ndisable-model-invocation: true"),
            'hidden/policy.md' => 'Secret.',
        ]);
        $everything = fn($name) => str_replace($name, 'NAME', implode("\n", [
            $this->rpc('skills/get', ['uri' => "skill://{$name}/SKILL.md"])->content(),
            $this->rpc('resources/read', ['uri' => "skill://{$name}/SKILL.md"])->content(),
            $this->rpc('resources/read', ['uri' => "skill://{$name}/policy.md"])->content(),
            $this->rpc('resources/directory/read', ['uri' => "skill://{$name}"])->content(),
            $this->rpc('tools/call', ['name' => 'LoadSkill', 'arguments' => ['name' => $name]])->content(),
        ]));

        self::assertSame(['shipping'], $this->listed());
        self::assertSame(['shipping'], $this->rpc('resources/list')->json('result.resources.*.name'));
        $this->rpc('tools/list')->assertDontSee(['hidden', 'refunds']);
        self::assertSame([$everything('absent'), $everything('absent')], [
            $everything('hidden'),
            $everything('refunds'),
        ]);
    }

    public function testWithheldFilesAreNeitherListedNorRead(): void
    {
        $this->serve();
        $withheld = ['.env', '.git/config', 'credentials.json', 'id_rsa', 'policy.md.bak', 'evals/evals.json'];
        $this->skills([
            ...array_fill_keys(array_map(static fn($path) => "refunds/{$path}", $withheld), 'Secret.'),
            'refunds/outside.md' => ['link' => base_path('.env')],
        ]);

        self::assertCount(2, $this->rpc('skills/list')->json('result.skills.0.resources'));
        self::assertCount(
            2,
            $this->rpc('resources/directory/read', ['uri' => 'skill://refunds'])->json('result.resources'),
        );
        foreach ([...$withheld, 'outside.md'] as $path) {
            self::assertError($this->rpc('resources/read', ['uri' => "skill://refunds/{$path}"]), -32_602);
        }
    }

    public function testAPrivateKeyUnderAnotherNameIsAsIfItDidNotExist(): void
    {
        $lines = str_repeat(str_repeat('MIIE', 16) . "\n", 8);
        $this->skills(['refunds/deploy.txt' => "-----BEGIN PRIVATE KEY-----\n{$lines}-----END PRIVATE KEY-----\n"]);
        $this->serve();

        self::assertError($this->rpc('resources/read', ['uri' => 'skill://refunds/deploy.txt']), -32_602);
        $this->rpc('skills/list')->assertSee('policy.md')->assertDontSee('deploy');
        $this
            ->rpc('resources/directory/read', ['uri' => 'skill://refunds'])
            ->assertSee('policy.md')
            ->assertDontSee('deploy');
    }

    public function testAFailureIsLoggedAndNamesNoPathToTheClient(): void
    {
        $this->serve();
        config(['app.debug' => true]);
        $failure = static fn() => new RuntimeException('Broken in ' . base_path());
        Skills::sourcesUsing(static fn() => [new Skill('view', 'D.', new Rendered($failure()))]);
        $read = $this->rpc('resources/read', ['uri' => 'skill://view/SKILL.md']);
        $call = $this->rpc('tools/call', ['name' => 'LoadSkill', 'arguments' => ['name' => 'view']]);
        Skills::sourcesUsing(static fn() => throw $failure());

        foreach ([$read, $call, $this->rpc('skills/list')] as $response) {
            self::assertError($response->assertDontSee(basename(base_path())), -32_603);
        }
        self::assertSame(3, substr_count($this->log(), 'ERROR: Broken in'));
    }

    public function testEveryReplyIsPrivate(): void
    {
        $this->serve();
        foreach ([
            'server/discover',
            'skills/list',
            'skills/get',
            'resources/list',
            'resources/read',
            'tools/list',
        ] as $method) {
            $this
                ->rpc($method, ['uri' => 'skill://refunds/SKILL.md'])
                ->assertHeader('Cache-Control', 'no-store, private')
                ->assertJson(['result' => ['resultType' => 'complete', 'ttlMs' => 0, 'cacheScope' => 'private']])
                ->assertDontSee(basename(base_path()));
        }
    }

    public function testValidationSaysWhyASkillIsLeftOutOnlyToAnAppThatUsesMcp(): void
    {
        $this->skills([
            'café/SKILL.md' => Folder::md("name: café\ndescription: D."),
            'café/menu.md' => 'Tea.',
            'caché/SKILL.md' => Folder::md("name: caché\ndescription: D.\ndisable-model-invocation: true"),
        ]);
        $codes = fn($options, $status) => array_column(
            json_decode($this->console(
                'skills:validate',
                ['--strict' => true, '--format' => 'json', ...$options],
                $status,
            ))->diagnostics,
            'code',
        );

        self::assertSame([], $codes([], 0));
        self::assertSame(['not-servable'], $codes(['--mcp' => true], 1));
        $this->serve();
        self::assertSame(['not-servable'], $codes([], 1));
        self::assertSame(['not-servable'], $codes(['paths' => [resource_path('skills/café')]], 1));
        self::assertSame(['refunds', 'shipping'], $this->listed());
        self::assertError($this->rpc('resources/read', ['uri' => 'skill://café/menu.md']), -32_602);
    }
}
