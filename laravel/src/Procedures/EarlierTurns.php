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

    /** @param WeakReference<ProcedureContext> $context */
    private function __construct(
        private readonly WeakReference $context,
        private readonly ?CallPath $firstTurn,
    ) {
        $this->tally = new Tally();
    }

    public static function of(Procedure $procedure, ProcedureContext $context): self
    {
        $path = CallPath::inside($procedure);
        $fresh = new self(WeakReference::create($context), $path);
        if ($path === null) {
            return $fresh;
        }
        self::$latest ??= new WeakMap();
        /** @var WeakMap<object, self> $byFiber */
        $byFiber = self::$latest[$procedure] ?? new WeakMap();
        $fiber = Fiber::getCurrent() ?? $procedure;
        $latest = $byFiber[$fiber] ?? null;
        $current = $latest !== null && $latest->goesOnAt($path, $context) ? $latest : $fresh;
        $byFiber[$fiber] = $current;
        self::$latest[$procedure] = $byFiber;

        return $current;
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

    /** A run that starts over after a failure is a retry, even from the same place. */
    private function goesOnAt(CallPath $path, ProcedureContext $context): bool
    {
        return (
            $this->context->get() === $context
            && $this->firstTurn?->toRun === $path->toRun
            && !($this->hasFailed && $this->firstTurn?->toTurn === $path->toTurn)
        );
    }
}
