<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Contracts\Http\Kernel;
use Illuminate\Http\Middleware\ValidatePostSize;
use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Facades\Skills;
use Skillet\Skill;
use Skillet\Tests\Support\Folder;

final class McpProtocolTest extends McpTestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        $this->serve();
    }

    public function testDiscoveryDeclaresTheExtension(): void
    {
        $response = $this->rpc('server/discover');

        self::assertSame('2026-07-28', $response->json('result.supportedVersions.0'));
        self::assertStringContainsString(
            '{"tools":{},"resources":{},"extensions":{"io.modelcontextprotocol/skills":{"directoryRead":true}}}',
            $response->content(),
        );
    }

    public function testAnEntryHasTheDigestOfEachFileThatIsRead(): void
    {
        $this->skills([
            'refunds/SKILL.md' => "\u{FEFF}" . Folder::md('description: Use when: asked'),
            'refunds/a b/é+#.png' => "\x89PNG\0",
        ]);
        $entry = $this->rpc('skills/get', ['uri' => 'skill://refunds/SKILL.md'])->json('result.skill');

        self::assertSame($entry, $this->rpc('skills/list')->json('result.skills.0'));
        self::assertSame(['name' => 'refunds', 'description' => 'Use when: asked'], $entry['frontmatter']);
        $kinds = [];
        foreach ($entry['resources'] as ['uri' => $uri, 'digest' => $digest, 'size' => $size]) {
            $file = $this->rpc('resources/read', ['uri' => $uri])->json('result.contents.0');
            $bytes = $file['text'] ?? base64_decode($file['blob'], strict: true);
            self::assertSame([$uri, $digest, $size], [
                $file['uri'],
                'sha256:' . hash('sha256', $bytes),
                strlen($bytes),
            ]);
            $kinds[] = [$file['mimeType'], array_key_last($file)];
        }
        self::assertSame(
            [
                ['text/markdown', 'text'],
                ['image/png',     'blob'],
                ['text/markdown', 'text'],
            ],
            $kinds,
        );
    }

    public function testAFolderListsItsDirectChildren(): void
    {
        $this->skills(['refunds/a b/1' => '', 'refunds/a b/deep/x.md' => '', 'refunds/a b/deep/y.md' => '']);
        $children = fn($uri) => array_column(
            $this->rpc('resources/directory/read', ['uri' => $uri])->json('result.resources'),
            'mimeType',
            'uri',
        );

        self::assertSame(
            [
                'skill://refunds/SKILL.md' => 'text/markdown',
                'skill://refunds/a%20b' => 'inode/directory',
                'skill://refunds/policy.md' => 'text/markdown',
            ],
            $children('skill://refunds'),
        );
        self::assertSame(
            [
                'skill://refunds/a%20b/1' => 'application/octet-stream',
                'skill://refunds/a%20b/deep' => 'inode/directory',
            ],
            $children('skill://refunds/a%20b'),
        );
    }

    #[TestWith(['skills/list', 'result.skills.*.frontmatter.name'])]
    #[TestWith(['resources/list', 'result.resources.*.name'])]
    public function testPagesHoldEachSkillOnceThoughOthersGo(string $method, string $names): void
    {
        $all = array_map(strval(...), range(1, 250));
        sort($all, SORT_STRING);
        Skills::sourcesUsing(static fn() => array_map(static fn($name) => new Skill($name, 'Does it.', 'Body.'), $all));

        [$pages, $cursor] = [[], null];
        do {
            $response = $this->rpc($method, ['cursor' => $cursor]);
            $pages[] = $response->json($names);
            config(['skills.disabled' => array_merge(...$pages)]);
        } while (($cursor = $response->json('result.nextCursor')) !== null);

        self::assertSame(array_chunk($all, 100), $pages);
        self::assertError($this->rpc($method, ['cursor' => 'made up']), -32_602);
    }

    #[TestWith(['skills/get', 'skill://nothing/SKILL.md'])]
    #[TestWith(['skills/get', 'skill://refunds'])]
    #[TestWith(['skills/get', 'skill://refunds/policy.md'])]
    #[TestWith(['resources/read', 'skill://refunds'])]
    #[TestWith(['resources/read', 'skill://refunds/POLICY.md'])]
    #[TestWith(['resources/read', 'skill://refunds/policy.md#1'])]
    #[TestWith(['resources/read', 'skill://refunds/policy.md%00'])]
    #[TestWith(['resources/read', 'skill://refunds/../shipping/SKILL.md'])]
    #[TestWith(['resources/read', 'skill://refunds/%2E%2E%2Fshipping/SKILL.md'])]
    #[TestWith(['resources/read', 'file://refunds/policy.md'])]
    #[TestWith(['resources/directory/read', 'skill://refunds/policy.md'])]
    #[TestWith(['resources/directory/read', 'skill://refunds/..'])]
    #[TestWith(['resources/directory/read', 'skill://'])]
    public function testAnUnknownUriIsInvalidParams(string $method, string $uri): void
    {
        self::assertError($this->rpc($method, ['uri' => $uri]), -32_602);
    }

    public function testTheToolHasTheSameTextsBudgetAndSearch(): void
    {
        config(['skills.budget' => 700]);
        foreach (range(1, 40) as $number) {
            $this->skills(["filler-{$number}/SKILL.md" => Folder::md('description: Takes up room in the catalog.')]);
        }
        $tool = Catalogs::tool(Skills::catalog());
        $offered = $this->rpc('tools/list')->json('result.tools.0');

        self::assertSame([$tool->description(), $tool->schema()], [$offered['description'], $offered['inputSchema']]);
        foreach ([
            ['name' => 'refunds'],
            ['name' => 'refunds', 'path' => 'policy.md'],
            ['query' => 'parcel'],
            ['name' => [1]],
            [],
        ] as $index => $call) {
            $result = $this->rpc('tools/call', ['name' => 'LoadSkill', 'arguments' => $call])->json('result');
            self::assertSame([$tool->handle($call), $index > 2], [$result['content'][0]['text'], $result['isError']]);
        }
        Skills::assertLoaded('refunds');
        self::assertError($this->rpc('tools/call', ['name' => 'Other']), -32_602);
        self::assertError($this->rpc('tools/call', ['name' => 'LoadSkill', 'arguments' => 'refunds']), -32_602, 400);
    }

    public function testWithoutSkillsThereIsNoTool(): void
    {
        config(['skills.disabled' => ['refunds', 'shipping']]);

        self::assertSame([[], []], [$this->listed(), $this->rpc('tools/list')->json('result.tools')]);
    }

    #[TestWith(['2025-03-26', '2025-03-26'])]
    #[TestWith(['2025-06-18', '2025-06-18'])]
    #[TestWith(['2025-11-25', '2025-11-25'])]
    #[TestWith(['2030-01-01', '2025-11-25'])]
    public function testAClientOfA2025RevisionNeedsNoSession(string $asked, string $agreed): void
    {
        $call = fn($method, $params = []) => $this->send(
            ['jsonrpc' => '2.0', 'id' => 'a', 'method' => $method, 'params' => $params],
            $method === 'initialize' || $asked === '2025-03-26' ? [] : ['MCP-Protocol-Version' => $agreed],
        );

        self::assertSame($agreed, $call('initialize', ['protocolVersion' => $asked])->json('result.protocolVersion'));
        $this->send(['jsonrpc' => '2.0', 'method' => 'notifications/initialized'])->assertNoContent(202);
        self::assertSame('{"jsonrpc":"2.0","id":"a","result":{}}', $call('ping')->content());
        self::assertSame('LoadSkill', $call('tools/list')->json('result.tools.0.name'));
        self::assertError($call('prompts/list'), -32_601);
    }

    #[TestWith(['', -32_700])]
    #[TestWith(['{"jsonrpc": "2.0", ', -32_700])]
    #[TestWith(["\"\xFF\"", -32_700])]
    #[TestWith(['7', -32_600])]
    #[TestWith(['[{"jsonrpc": "2.0", "id": 1, "method": "ping"}]', -32_600])]
    #[TestWith(['{"id": 1, "method": "ping"}', -32_600])]
    #[TestWith(['{"jsonrpc": "2.0", "id": 1, "method": 5}', -32_600])]
    #[TestWith(['{"jsonrpc": "2.0", "id": null, "method": "ping"}', -32_600])]
    #[TestWith(['{"jsonrpc": "2.0", "id": {}, "method": "ping"}', -32_600])]
    #[TestWith(['{"jsonrpc": "2.0", "id": 1, "method": "ping", "params": "x"}', -32_602])]
    #[TestWith(['{"jsonrpc": "2.0", "id": 1, "method": "server/discover"}', -32_602])]
    public function testAMalformedRequestGetsTheProtocolsError(string $body, int $code): void
    {
        self::assertError($this->send($body), $code, 400);
    }

    public function testARequestMayHaveOneMebibyte(): void
    {
        $padded = static fn($bytes) => str_pad('{"jsonrpc": "2.0", "id": 1, "method": "ping"}', $bytes);

        $this->send($padded(1 << 20))->assertOk();
        self::assertError($this->send($padded((1 << 20) + 1)), -32_600, 413);

        $this->app->make(Kernel::class)->pushMiddleware(ValidatePostSize::class);
        $pastPhpsLimit = ['CONTENT_LENGTH' => 1 << 30];
        self::assertError($this->call('POST', '/mcp', server: $pastPhpsLimit), -32_600, 413);
        $this->call('POST', '/other', server: $pastPhpsLimit)->assertStatus(413)->assertDontSee('jsonrpc');
    }

    #[TestWith(['MCP-Protocol-Version', null])]
    #[TestWith(['MCP-Protocol-Version', '2025-11-25'])]
    #[TestWith(['Mcp-Method', null])]
    #[TestWith(['Mcp-Method', 'tools/list'])]
    #[TestWith(['Mcp-Name', null])]
    #[TestWith(['Mcp-Name', 'skill://shipping/SKILL.md'])]
    #[TestWith(['Mcp-Name', '=?base64?!?='])]
    public function testAHeaderMustAgreeWithTheBody(string $header, ?string $value): void
    {
        self::assertError(
            $this->rpc('resources/read', ['uri' => 'skill://refunds/policy.md'], [$header => $value]),
            -32_020,
            400,
        );
    }

    public function testANameMayComeInBase64(): void
    {
        $uri = 'skill://refunds/policy.md';
        $response = $this->rpc(
            'resources/read',
            ['uri' => $uri],
            ['Mcp-Name' => '=?base64?' . base64_encode($uri) . '?='],
        );

        self::assertSame('Thirty days.', $response->json('result.contents.0.text'));
    }

    public function testTheCurrentRevisionsOtherRefusals(): void
    {
        $future = [...self::META, 'io.modelcontextprotocol/protocolVersion' => '2030-01-01'];
        $response = $this->rpc('skills/list', ['_meta' => $future], ['MCP-Protocol-Version' => '2030-01-01']);

        self::assertError($response, -32_022, 400);
        self::assertSame('2026-07-28', $response->json('error.data.supported.0'));
        self::assertError($this->rpc('skills/list', ['_meta' => null]), -32_602, 400);
        self::assertError($this->rpc('skills/list', ['_meta' => array_slice(self::META, 0, 1)]), -32_602, 400);
        self::assertError($this->rpc('skills/get'), -32_602);
        self::assertError($this->rpc('ping'), -32_601, 404);
        self::assertError($this->get('/mcp')->assertHeader('Allow', 'POST'), -32_600, 405);
        self::assertError($this->delete('/mcp'), -32_600, 405);
    }
}
