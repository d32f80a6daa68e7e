<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Closure;
use Fiber;
use Skillet\Laravel\Loop\Tally;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Result;
use WeakMap;
use WeakReference;

/**
 * What the turns of one run() have done, for the exception of a later one.
 * An app overrides run() itself, so only the call stack tells a next turn from the first turn of a next run.
 */
final class EarlierTurns
{
    /** @var WeakMap<Procedure, WeakMap<object, self>>|null The latest run of each procedure, in each fiber. */
    private static ?WeakMap $latest = null;

    private readonly Tally $tally;

    private bool $hasFailed = false;

    /**
     * @param WeakReference<ProcedureContext> $context
     * @param list<string> $pathToRun The calls that led to run().
     * @param list<string> $pathToFirstTurn Those from there to its first turn.
     */
    private function __construct(
        private readonly WeakReference $context,
        private readonly array $pathToRun,
        private readonly array $pathToFirstTurn,
    ) {
        $this->tally = new Tally();
    }

    public static function of(Procedure $procedure, ProcedureContext $context): self
    {
        $path = [];
        $run = null;
        foreach (debug_backtrace(DEBUG_BACKTRACE_PROVIDE_OBJECT | DEBUG_BACKTRACE_IGNORE_ARGS) as $frame) {
            // Beyond it is whatever happened to resume the fiber.
            if (($frame['class'] ?? null) === Fiber::class) {
                break;
            }
            if (
                ($frame['object'] ?? null) === $procedure
                && $frame['function'] === 'run'
                && ($frame['class'] ?? null) !== Procedure::class
            ) {
                $run = count($path);
            }
            $path[] = ($frame['file'] ?? '') . ':' . ($frame['line'] ?? 0);
        }
        $fresh = new self(WeakReference::create($context), array_slice($path, $run ?? 0), array_slice($path, 0, $run));

        return $run === null ? $fresh : self::remembered($procedure, $fresh);
    }

    /** @param Closure(): Result $turn */
    public function followedBy(Closure $turn, Tally $tally): Result
    {
        $failure = null;
        try {
            return $turn();
        } catch (ModelException $failure) {
            throw $failure;
        } finally {
            $this->tally->add($tally);
            $this->hasFailed = $failure !== null;
            if ($failure !== null) {
                $this->tally->writeTo($failure);
            }
        }
    }

    private static function remembered(Procedure $procedure, self $fresh): self
    {
        self::$latest ??= new WeakMap();
        $byFiber = self::$latest[$procedure] ??= new WeakMap();
        $fiber = Fiber::getCurrent() ?? $procedure;
        $latest = $byFiber[$fiber] ?? null;
        $goesOn =
            $latest?->context === $fresh->context
            && $latest->pathToRun === $fresh->pathToRun
            && !($latest->hasFailed && $latest->pathToFirstTurn === $fresh->pathToFirstTurn);

        return $byFiber[$fiber] = $goesOn ? $latest : $fresh;
    }
}
