<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Illuminate\Contracts\Console\Kernel;
use Illuminate\Http\Request;
use Illuminate\Support\Facades\Gate;
use Illuminate\Support\Str;
use RuntimeException;
use Skillet\Laravel\Mcp\Endpoint;
use Skillet\Mcp;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\App;
use Skillet\Tests\Support\Folder;

/** Inside the handler, from a request to its body, beside the official TypeScript server on the same files. */
final readonly class McpBench
{
    private const array SIZES = [100, 2000];

    /** So that Node.js has compiled the handler. */
    private const int WARM_UP_NANOSECONDS = 500_000_000;

    public function __construct(
        private Sample $sample,
    ) {}

    public function run(): void
    {
        $app = new Folder(App::FILES);
        App::in($app->path)->make(Kernel::class)->bootstrap();
        Gate::define('readSkills', static fn(?object $_user): bool => true);
        if (!OfficialMcpServer::isInstalled()) {
            echo "\nThe official MCP server is left out. scripts/setup-mcp installs it.\n";
        }
        foreach (self::SIZES as $size) {
            $this->compare($size);
        }
    }

    private function compare(int $size): void
    {
        [$folder, $first] = $this->skills($size);
        config(['skills.paths' => [$folder->path]]);
        SkillCatalog::clearCache();
        $official = OfficialMcpServer::isInstalled() ? new OfficialMcpServer($folder->path) : null;
        $page = self::request('skills/list');
        $requests = [
            'A page of 100 entries' => $page,
            'One entry' => self::request('skills/get', "skill://{$first}/SKILL.md"),
            'Reading a SKILL.md' => self::request('resources/read', "skill://{$first}/SKILL.md"),
            'Reading a 256 KiB image' => self::request('resources/read', "skill://{$first}/assets/image.png"),
        ];
        [$cold, $warm] = [self::bytesRead($page), self::bytesRead($page)];

        Report::table(
            ['MCP, ' . Report::sizes([$size])[0], 'Skillet', 'With `revalidate_freq`', 'Official server'],
            array_map(static fn(array $request): array => self::race($request, $official), $requests),
        );
        echo "\nA page reads {$cold} of files cold, and {$warm} warm.";
        echo
            $official === null
                ? "\n"
                : sprintf(
                    " The official server answers from memory, and takes %s to see an edit.\n",
                    Report::time($official->loadNanoseconds / 1000),
                )
        ;
    }

    /**
     * Each skill in the form that the official server takes, and every third with two more files.
     *
     * @return array{Folder, string} With the name of the first.
     */
    private function skills(int $size): array
    {
        $records = [];
        foreach ($this->sample->records($size) as $index => $record) {
            $name = rtrim(Str::limit(Str::slug($record['name']), 50, ''), '-');
            $records[] = [...$record, 'name' => ltrim("{$name}-{$index}", '-')];
        }
        $catalog = new SkillCatalog($records);
        $first = $catalog->names()[0];
        $tree = ["{$first}/assets/image.png" => random_bytes(256 * 1024)];
        foreach ($records as $index => ['name' => $name, 'markdown' => $markdown]) {
            $tree["{$name}/SKILL.md"] = Mcp::markdown($catalog->get($name)) ?? Folder::md(
                "name: {$name}\ndescription: Was hidden.",
            );
            if (($index % 3) === 0) {
                $tree["{$name}/references/a.md"] = $markdown;
                $tree["{$name}/references/b.md"] = $markdown;
            }
        }
        $folder = new Folder($tree);
        Folder::settle();

        return [$folder, $first];
    }

    /**
     * @param array{headers: array<string, string>, body: string} $request
     * @return list<string>
     */
    private static function race(array $request, ?OfficialMcpServer $official): array
    {
        $http = self::http($request);
        $handle = static fn(): string => (new Endpoint())
            ->handle($http)
            ->getContent();
        if (!property_exists(json_decode($handle()), 'result')) {
            throw new RuntimeException($handle());
        }
        $race = (new Race())->add('fresh', $handle)->add('trusting', $handle, ['skillet.revalidate_freq' => '60']);
        if ($official !== null) {
            for ($spent = 0; $spent < self::WARM_UP_NANOSECONDS;) {
                $spent += $official->time($request, 20);
            }
            $race->addBatch('official', static fn(int $times): int => $official->time($request, $times));
        }

        return array_pad(array_map(Report::time(...), array_values($race->run(0.6))), 3, '');
    }

    /** @param array{headers: array<string, string>, body: string} $request */
    private static function bytesRead(array $request): string
    {
        if (!is_readable('/proc/self/io')) {
            return 'an unknown amount';
        }
        $before = file_get_contents('/proc/self/io');
        (new Endpoint())->handle(self::http($request));
        $read = static fn(string $counts): int => (int) substr($counts, strlen('rchar: '));

        return Report::bytes($read(file_get_contents('/proc/self/io')) - $read($before) - strlen($before));
    }

    /** @return array{headers: array<string, string>, body: string} */
    private static function request(string $method, ?string $uri = null): array
    {
        $meta = [
            'io.modelcontextprotocol/protocolVersion' => '2026-07-28',
            'io.modelcontextprotocol/clientCapabilities' => (object) [],
        ];
        $params = array_filter(['uri' => $uri, '_meta' => $meta]);

        return [
            'headers' => array_filter([
                'Content-Type' => 'application/json',
                'Accept' => 'application/json, text/event-stream',
                'MCP-Protocol-Version' => '2026-07-28',
                'Mcp-Method' => $method,
                'Mcp-Name' => $method === 'resources/read' ? $uri : null,
            ]),
            'body' => json_encode(['jsonrpc' => '2.0', 'id' => 1, 'method' => $method, 'params' => $params]),
        ];
    }

    /** @param array{headers: array<string, string>, body: string} $request */
    private static function http(array $request): Request
    {
        $http = Request::create('/mcp', 'POST', content: $request['body']);
        $http->headers->add($request['headers']);

        return $http;
    }
}
