<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use Skillet\Diagnostic;
use Skillet\Skill;

/** For skills:validate. */
final class LeftOut
{
    /**
     * Why each of these skills that is not hidden cannot be served.
     *
     * @param iterable<Skill> $skills
     * @return list<Diagnostic>
     */
    public static function among(iterable $skills): array
    {
        $reasons = [];
        foreach ($skills as $skill) {
            $verdict = Served::judge($skill);
            if ($verdict instanceof Diagnostic) {
                $reasons[] = $verdict;
            }
        }

        return $reasons;
    }
}
