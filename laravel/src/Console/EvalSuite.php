<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Skillet\Laravel\Evals\EvalCase;
use Skillet\Skill;
use Skillet\SkillCatalog;

/** The cases of some skills. Whatever keeps a case from running is an error, so that it cannot pass unseen. */
final class EvalSuite
{
    /** @var list<EvalCase> */
    public array $cases = [];

    /** @var list<Finding> */
    public array $findings = [];

    /** @param list<string> $names With none, every skill's cases. */
    public function __construct(
        private readonly SkillCatalog $catalog,
        array $names,
    ) {
        if ($names !== []) {
            array_map($this->readNamed(...), $names);

            return;
        }
        foreach ($catalog as $skill) {
            $this->read($skill);
        }
        $this->reportLeftOut();
        if ($this->cases === []) {
            $this->reportNoCase('No skill has a case.');
        }
    }

    private function readNamed(string $name): void
    {
        $skill = $this->catalog->get($name);
        if ($skill === null) {
            $remedy = 'Run skills:list for the names, and for what was left out.';
            $this->findings[] = new Finding(
                'unknown-skill',
                'error',
                null,
                null,
                "There is no enabled skill [{$name}].",
                $remedy,
            );

            return;
        }
        if ($this->read($skill) === 0) {
            $this->reportNoCase("Skill [{$name}] has no case.");
        }
    }

    /** How many cases it has. */
    private function read(Skill $skill): int
    {
        $evals = new SkillEvals($this->catalog, $skill);
        array_push($this->cases, ...$evals->cases);
        array_push($this->findings, ...$evals->findings);

        return count($evals->cases);
    }

    /** A skill that does not load would take its cases with it, and pass. Only a local folder can show that it has none. */
    private function reportLeftOut(): void
    {
        foreach (Finding::all($this->catalog->diagnostics()) as $found) {
            $folder = preg_replace('~/SKILL\.md$~Di', '', (string) $found->path);
            $hasNoCases = $folder !== $found->path && is_dir((string) $folder) && !file_exists("{$folder}/evals");
            if ($found->severity === 'error' && !$hasNoCases) {
                $this->findings[] = $found;
            }
        }
    }

    private function reportNoCase(string $cause): void
    {
        $remedy = 'Put a list such as [{"query": "…", "should_trigger": true}] in a skill\'s evals/triggers.json.';
        $this->findings[] = new Finding('no-cases', 'error', null, null, $cause, $remedy);
    }
}
