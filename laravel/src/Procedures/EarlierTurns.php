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
 * What the turns of one overridden run() have done, for the exception of a later one.
 * PHP does not tell when an override starts, so the next run is known by taking the first turn again.
 * A run that repeats its own first turn still holds the last result of it.
 */
final class EarlierTurns
{
    /** @var WeakMap<ProcedureContext, WeakMap<Procedure, array<int, self>>>|null The latest run in each fiber. */
    private static ?WeakMap $latest = null;

    /** @var WeakReference<Result>|null */
    private ?WeakReference $firstResult = null;

    private bool $isAtFirstTurn = true;

    /** @param list<string|null> $firstTurn */
    private function __construct(
        private readonly array $firstTurn,
        private readonly Tally $tally = new Tally(),
    ) {}

    /** @param list<string|null> $turn What the model is now told to do. */
    public static function of(Procedure $procedure, ProcedureContext $context, array $turn): self
    {
        self::$latest ??= new WeakMap();
        /** @var WeakMap<Procedure, array<int, self>> $ofContext */
        $ofContext = self::$latest[$context] ?? new WeakMap();
        $runs = $ofContext[$procedure] ?? [];
        $fiber = spl_object_id(Fiber::getCurrent() ?? $context);

        $run = $runs[$fiber] ?? null;
        if ($run === null || $run->firstTurn === $turn && $run->firstResult?->get() === null) {
            $run = new self($turn);
        }
        $run->isAtFirstTurn = $run->firstTurn === $turn;
        $ofContext[$procedure] = [$fiber => $run] + $runs;
        self::$latest[$context] = $ofContext;

        return $run;
    }

    /**
     * @param Closure(): Result $take
     * @param Tally $tally That turn's own.
     */
    public function followedBy(Closure $take, Tally $tally): Result
    {
        $failure = null;
        try {
            $result = $take();
            $this->firstResult = $this->isAtFirstTurn ? WeakReference::create($result) : $this->firstResult;

            return $result;
        } catch (ModelException $failure) {
            throw $failure;
        } finally {
            $this->tally->add($tally);
            if ($failure !== null) {
                $this->tally->writeTo($failure);
            }
        }
    }
}
