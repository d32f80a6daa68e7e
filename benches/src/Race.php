<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;

/** Times contenders in alternating rounds, so that a busy moment of the machine slows them alike. */
final class Race
{
    private const int BATCH_NANOSECONDS = 4_000_000;
    private const int FEWEST_ROUNDS = 5;
    private const int MOST_ROUNDS = 101;

    /** @var array<string, Closure(int): int> */
    private array $batches = [];

    /** The median microseconds of one piece of work. */
    public static function alone(Closure $work): float
    {
        return (new self())->add('work', $work)->run(0.3)['work'];
    }

    /** @param array<string, string> $settings Ini settings that hold while it runs. */
    public function add(string $name, Closure $work, array $settings = []): self
    {
        return $this->addBatch($name, static function (int $iterations) use ($work, $settings): int {
            array_map(ini_set(...), array_keys($settings), $settings);
            $start = hrtime(true);
            for ($i = 0; $i < $iterations; $i++) {
                $work();
            }
            $elapsed = hrtime(true) - $start;
            array_map(ini_restore(...), array_keys($settings));

            return (int) $elapsed;
        });
    }

    /** @param Closure(int): int $batch Runs the work that often, and returns the nanoseconds. */
    public function addBatch(string $name, Closure $batch): self
    {
        $this->batches[$name] = $batch;

        return $this;
    }

    /** @return array<string, float> The median microseconds of each. */
    public function run(float $seconds): array
    {
        $iterations = array_map(self::calibrate(...), $this->batches);
        $samples = [];
        $end = microtime(true) + $seconds;
        for (
            $round = 0;
            $round < self::FEWEST_ROUNDS || $round < self::MOST_ROUNDS && microtime(true) < $end;
            $round++
        ) {
            foreach ($this->batches as $name => $batch) {
                // Twice, since the cache keeps what it derives from a catalog from the second time.
                $batch(1);
                $batch(1);
                $samples[$name][] = ($batch($iterations[$name]) / $iterations[$name]) / 1000;
            }
        }

        return array_map(static fn(array $times): float => (float) collect($times)->median(), $samples);
    }

    private static function calibrate(Closure $batch): int
    {
        $batch(1);
        $iterations = 1;
        while ($batch($iterations) < self::BATCH_NANOSECONDS) {
            $iterations *= 2;
        }

        return $iterations;
    }
}
