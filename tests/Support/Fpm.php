<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

use RuntimeException;
use Symfony\Component\Process\Process;

/** Debian's PHP-FPM with the extension, on a socket of its own, and as much of FastCGI as a GET needs. */
final class Fpm
{
    public const string PROGRAM = Php::ROOT . '/.toolchain/bin/debian-php-fpm';

    private const int BEGIN = 1;
    private const int END = 3;
    private const int PARAMETERS = 4;
    private const int INPUT = 5;
    private const int OUTPUT = 6;

    private readonly Folder $folder;
    private readonly Process $process;

    /** It serves $code, with the extension's classes imported. */
    public function __construct(string $code, int $workers = 1)
    {
        $this->folder = new Folder(['index.php' => '<?php use Skillet\{LoadSkill, SkillCatalog}; ' . $code]);
        $this->folder->write([
            'fpm.conf' => "error_log={$this->folder}/log\n[www]\nlisten={$this->folder}/socket\npm=static\npm.max_children={$workers}\n",
        ]);
        $settings = [
            '-dextension=' . Php::ROOT . '/build/debian/skillet.so',
            '-dzend_extension=opcache',
            '-dopcache.file_update_protection=0',
            '-dhtml_errors=0',
        ];
        $asRoot = posix_geteuid() === 0 ? ['--allow-to-run-as-root'] : [];
        $this->process = new Process([
            self::PROGRAM,
            '-n',
            '--nodaemonize',
            '-y',
            "{$this->folder}/fpm.conf",
            ...$settings,
            ...$asRoot,
        ], timeout: null);
        $this->process->start();
        while (!str_contains($this->log(), 'ready to handle')) {
            if (!$this->process->isRunning()) {
                throw new RuntimeException('PHP-FPM did not start: ' . $this->process->getErrorOutput() . $this->log());
            }
            usleep(5000);
        }
    }

    public function log(): string
    {
        return is_file("{$this->folder}/log") ? file_get_contents("{$this->folder}/log") : '';
    }

    public function get(array $query = []): string
    {
        return $this->receive($this->send($query));
    }

    /** Returns the connection for receive(), so that several requests can be under way. */
    public function send(array $query = []): mixed
    {
        $pairs = '';
        foreach ([
            'SCRIPT_FILENAME' => "{$this->folder}/index.php",
            'REQUEST_METHOD' => 'GET',
            'QUERY_STRING' => http_build_query($query),
        ] as $name => $value) {
            $pairs .= pack('CN', strlen($name), strlen($value) | 0x8000_0000) . $name . $value;
        }
        $record = static fn($type, $content = '') => pack('CCnnxx', 1, $type, 1, strlen($content)) . $content;
        $connection = stream_socket_client("unix://{$this->folder}/socket");
        fwrite(
            $connection,
            $record(self::BEGIN, pack('nx6', 1)) . $record(self::PARAMETERS, $pairs) . $record(self::PARAMETERS)
                . $record(self::INPUT),
        );

        return $connection;
    }

    public function receive(mixed $connection): string
    {
        $response = '';
        do {
            $header = stream_get_contents($connection, 8);
            if (strlen($header) < 8) {
                throw new RuntimeException('The worker died: ' . $this->log());
            }
            ['type' => $type, 'length' => $length, 'padding' => $padding] = unpack(
                'x/Ctype/x2/nlength/Cpadding',
                $header,
            );
            $content = substr(stream_get_contents($connection, $length + $padding), 0, $length);
            $response .= $type === self::OUTPUT ? $content : '';
        } while ($type !== self::END);
        // The worker takes no other request until this end has closed.
        fclose($connection);

        return explode("\r\n\r\n", $response, 2)[1];
    }

    public function __destruct()
    {
        $this->process->stop();
    }
}
