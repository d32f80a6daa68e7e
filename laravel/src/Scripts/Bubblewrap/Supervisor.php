<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Bubblewrap;

use Skillet\Laravel\Scripts\Files\TempRoot;
use Skillet\Laravel\Scripts\Files\WorkspacePath;
use Skillet\Laravel\Scripts\Limits;
use Skillet\Laravel\Scripts\SandboxException;
use Skillet\Laravel\Scripts\Workspace;

/**
 * PHP's end of supervise.sh, for one run. Symfony's Process would pass on the app's environment, and has no fourth descriptor.
 *
 * @internal
 * @mago-expect lint:no-error-control-operator(5) A supervisor that has gone shows at the next read.
 */
final class Supervisor
{
    public const string PATH = '/usr/local/bin:/usr/bin:/bin';

    /** How long the supervisor may be silent while no script is running. */
    private const int PATIENCE_SECONDS = 30;

    /** Longer than any record. */
    private const int RECORD_BYTES = 16_384;

    /** The limit on processes does not bind root. The pipes stay root's, and a script must be able to open /dev/stdout. */
    private const string AS_NOBODY = 'chmod a+rw /dev/fd/0 /dev/fd/1 /dev/fd/2 && exec setpriv --reuid "$0" --regid "$0" --clear-groups -- "$@"';

    /** Passed as text, since the user nobody may be unable to reach the file. */
    private static ?string $source = null;

    /** @var resource */
    private $process;

    /** @var array<int, resource> The script's three streams, then the socket. */
    private array $pipes;

    private bool $started = false;

    /** @param list<string> $bwrap */
    public function __construct(
        array $bwrap,
        Workspace $workspace,
        private readonly Limits $limits,
    ) {
        self::$source ??= (string) file_get_contents(__DIR__ . '/supervise.sh');
        $bounds = [
            (int) (min($limits->timeout, 1e9) * 1e6),
            $limits->memory,
            $limits->files,
            WorkspacePath::MAX_DEPTH + 1,
        ];
        $command = [
            // A script would inherit the signals that PHP ignores or blocks, such as SIGPIPE.
            '/usr/bin/env',
            '--default-signal',
            ...(TempRoot::user() === 0 ? ['sh', '-c', self::AS_NOBODY, (string) TempRoot::NOBODY] : []),
            ...['bash', '-c', self::$source, 'sandbox', $workspace->path()],
            ...array_map(strval(...), $bounds),
            ...$bwrap,
        ];
        /** @var array{array{'pipe', 'r'}} $descriptors The analyzer knows only three, and no socket. */
        $descriptors = [['pipe', 'r'], ['pipe', 'w'], ['pipe', 'w'], ['socket']];
        $pipes = [];
        $process = @proc_open($command, $descriptors, $pipes, '/', ['PATH' => self::PATH, 'LC_ALL' => 'C']);
        $this->process = $process === false
            ? throw SandboxException::cannotStart(error_get_last()['message'] ?? 'proc_open() failed.')
            : $process;
        /** @var array<int, resource> $pipes */
        $this->pipes = $pipes;
        stream_set_chunk_size($this->pipes[3], 1 << 17);
        stream_set_blocking($this->pipes[1], false);
        stream_set_blocking($this->pipes[2], false);
        stream_set_timeout($this->pipes[3], self::PATIENCE_SECONDS);
    }

    public function record(): string
    {
        $record = @stream_get_line($this->pipes[3], self::RECORD_BYTES, "\0");
        if ($record !== false) {
            return $record;
        }

        throw $this->started
            ? SandboxException::lost()
            : SandboxException::cannotStart(Diagnosis::of((string) stream_get_contents($this->pipes[2], 2048)));
    }

    /** @return array{int, 'timeout'|'memory'|'files'|null} The exit code, and the limit that ended the run. */
    public function run(Capture $output, Capture $errors): array
    {
        $this->started = true;
        @fwrite($this->pipes[0], "\n");
        fclose($this->pipes[0]);
        $deadline = (hrtime(true) / 1e9) + $this->limits->timeout + self::PATIENCE_SECONDS;
        $drain = fn(): bool => ($output->drain($this->pipes[1]) + $errors->drain($this->pipes[2])) > 0;
        do {
            // Not stream_select(), which fails in a worker with more than 1,024 descriptors.
            stream_set_timeout($this->pipes[3], 0, $drain() ? 0 : 2000);
            if (feof($this->pipes[3]) || (hrtime(true) / 1e9) > $deadline) {
                throw SandboxException::lost();
            }
            $ending = @stream_get_line($this->pipes[3], self::RECORD_BYTES, "\0");
        } while ($ending === false);
        $drain();
        stream_set_timeout($this->pipes[3], self::PATIENCE_SECONDS);
        [$exitCode, $exceeded] = explode(' ', $ending);

        return [(int) $exitCode, in_array($exceeded, ['timeout', 'memory', 'files'], strict: true) ? $exceeded : null];
    }

    /** @param array<array-key, int> $sizes By path. */
    public function fetch(array $sizes, Workspace $into): void
    {
        @fwrite(
            $this->pipes[3],
            implode('', array_map(static fn(string|int $path): string => "./{$path}\0", array_keys($sizes))),
        );
        stream_socket_shutdown($this->pipes[3], STREAM_SHUT_WR);
        foreach ($sizes as $path => $size) {
            // Streamed, so that a large file never meets memory_limit.
            $file = fopen("{$into->put((string) $path, '')->path()}/{$path}", 'we');
            if ($file === false || $size > 0 && stream_copy_to_stream($this->pipes[3], $file, $size) !== $size) {
                throw SandboxException::lost();
            }
        }
    }

    /** bwrap dies with the supervisor, and the sandbox with bwrap. */
    public function __destruct()
    {
        proc_terminate($this->process, 9);
        proc_close($this->process);
    }
}
