<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use RuntimeException;

/** Drives floor.c, so that its rounds alternate with PHP's. */
final class Floor
{
    /** @var resource */
    private mixed $process;

    /** @var array<int, resource> */
    private array $pipes = [];

    public function __construct(string $program)
    {
        $this->process = proc_open([$program], [['pipe', 'r'], ['pipe', 'w']], $this->pipes);
    }

    /**
     * @param 'cold'|'warm' $kind
     * @return Closure(int): int
     */
    public function batch(string $kind, string $folder): Closure
    {
        return function (int $iterations) use ($kind, $folder): int {
            fwrite($this->pipes[0], "{$kind} {$iterations} {$folder}\n");
            $nanoseconds = fgets($this->pipes[1]);

            return $nanoseconds === false
                ? throw new RuntimeException('The floor program stopped.')
                : (int) $nanoseconds;
        };
    }
}
