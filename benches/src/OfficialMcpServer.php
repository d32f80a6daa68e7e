<?php

declare(strict_types=1);

namespace Skillet\Benches;

use RuntimeException;

/** The official TypeScript server, which times itself in a process of its own. */
final class OfficialMcpServer
{
    private const string TOOLCHAIN = __DIR__ . '/../../.toolchain';

    /** It reads and hashes every file at its start, and must do so again to see an edit. */
    public readonly int $loadNanoseconds;

    /** @var resource */
    private $process;

    /** @var array<int, resource> */
    private array $pipes = [];

    public function __construct(string $folder)
    {
        $this->process = proc_open(
            [self::TOOLCHAIN . '/bin/mcp-node', __DIR__ . '/../mcp-server.cjs', $folder],
            [['pipe', 'r'], ['pipe', 'w']],
            $this->pipes,
            env_vars: [...getenv(), 'NODE_PATH' => self::TOOLCHAIN . '/mcp/node_modules'],
        );
        $this->loadNanoseconds = $this->nanoseconds();
    }

    public static function isInstalled(): bool
    {
        return is_file(self::TOOLCHAIN . '/mcp/installed');
    }

    /** @param array{headers: array<string, string>, body: string} $request */
    public function time(array $request, int $times): int
    {
        fwrite($this->pipes[0], json_encode([...$request, 'times' => $times]) . "\n");

        return $this->nanoseconds();
    }

    private function nanoseconds(): int
    {
        $line = fgets($this->pipes[1]);

        return $line === false ? throw new RuntimeException('The official server has stopped.') : (int) $line;
    }

    public function __destruct()
    {
        proc_close($this->process);
    }
}
