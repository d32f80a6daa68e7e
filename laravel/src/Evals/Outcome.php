<?php

declare(strict_types=1);

namespace Skillet\Laravel\Evals;

enum Outcome: string
{
    case Hit = 'hit';
    case Missed = 'missed';
    case Quiet = 'quiet';
    case FiredFalsely = 'fired-falsely';
    case Unanswered = 'unanswered';

    public function isRight(): bool
    {
        return $this === self::Hit || $this === self::Quiet;
    }
}
