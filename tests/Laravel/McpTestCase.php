<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Support\Facades\Gate;
use Illuminate\Testing\TestResponse;
use Skillet\Laravel\Facades\Skills;

abstract class McpTestCase extends TestCase
{
    protected const array META = [
        'io.modelcontextprotocol/protocolVersion' => '2026-07-28',
        'io.modelcontextprotocol/clientCapabilities' => ['roots' => []],
    ];

    protected function serve(): void
    {
        Skills::mcp('/mcp');
        Gate::define('readSkills', static fn(?object $_user) => true);
    }

    /** A request of the current revision. A header of null is left out. */
    protected function rpc(string $method, array $params = [], array $headers = [], string $uri = '/mcp'): TestResponse
    {
        return $this->send(
            ['jsonrpc' => '2.0', 'id' => 1, 'method' => $method, 'params' => ['_meta' => self::META, ...$params]],
            [
                'MCP-Protocol-Version' => '2026-07-28',
                'Mcp-Method' => $method,
                'Mcp-Name' => $params['name'] ?? $params['uri'] ?? null,
                ...$headers,
            ],
            $uri,
        );
    }

    protected function send(array|string $body, array $headers = [], string $uri = '/mcp'): TestResponse
    {
        $server = $this->transformHeadersToServerVars([
            'Content-Type' => 'application/json',
            ...array_filter($headers, is_string(...)),
        ]);

        return $this->call('POST', $uri, server: $server, content: is_string($body) ? $body : json_encode($body));
    }

    protected function listed(string $uri = '/mcp', array $headers = []): array
    {
        return $this->rpc('skills/list', [], $headers, $uri)->assertOk()->json('result.skills.*.frontmatter.name');
    }

    protected static function assertError(TestResponse $response, int $code, int $status = 200): void
    {
        self::assertSame([$status, $code], [$response->status(), $response->json('error.code')], $response->content());
    }
}
