<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Fiber;

/** Where in the program a turn is taken, each part as a list of files and lines. */
final readonly class CallPath
{
    /**
     * @param list<string> $toRun The calls that led to the procedure's run().
     * @param list<string> $toTurn Those from there on.
     */
    private function __construct(
        public array $toRun,
        public array $toTurn,
    ) {}

    /** Null unless an override of run() is under way. */
    public static function inside(Procedure $procedure): ?self
    {
        $path = [];
        $run = null;
        /** @var array{object?: object, class?: string, function: string, file?: string, line?: int} $frame */
        foreach (debug_backtrace(DEBUG_BACKTRACE_PROVIDE_OBJECT | DEBUG_BACKTRACE_IGNORE_ARGS) as $frame) {
            $frame += ['object' => null, 'class' => '', 'file' => '', 'line' => 0];
            // Beyond it is whatever happened to resume the fiber.
            if ($frame['class'] === Fiber::class) {
                break;
            }
            if (
                $frame['object'] === $procedure
                && $frame['function'] === 'run'
                && $frame['class'] !== Procedure::class
            ) {
                $run = count($path);
            }
            $path[] = "{$frame['file']}:{$frame['line']}";
        }

        return $run === null ? null : new self(array_slice($path, $run), array_slice($path, 0, $run));
    }
}
