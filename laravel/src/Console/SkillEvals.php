<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Skillet\Laravel\Evals\EvalCase;
use Skillet\Laravel\Evals\EvalFile;
use Skillet\Laravel\Evals\MalformedFile;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;

/** The cases in one skill's evals/ folder, and what was wrong with the files. */
final class SkillEvals
{
    /** @var list<EvalCase> */
    public array $cases = [];

    /** @var list<Finding> */
    public array $findings = [];

    public function __construct(
        private readonly SkillCatalog $catalog,
        Skill $skill,
    ) {
        try {
            $files = $skill->evals();
        } catch (SkillException $failure) {
            if ($skill->path === null || is_dir("{$skill->path}/evals")) {
                $this->report(
                    'malformed-eval',
                    $skill->path,
                    null,
                    "The evals of [{$skill->name}] cannot be read. {$failure->getMessage()}",
                    '',
                );
            }

            return;
        }
        foreach ($files as $path => $json) {
            // Deeper files are the cases' fixtures and earlier results.
            if (substr_count($path, '/') === 1) {
                $this->readFile($skill, ($skill->path ?? $skill->name) . "/{$path}", $json);
            }
        }
    }

    private function readFile(Skill $skill, string $path, string $json): void
    {
        try {
            $file = new EvalFile($skill->name, $path, $json);
        } catch (MalformedFile $failure) {
            $this->report('malformed-eval', $path, $failure->place, $failure->getMessage(), $failure->remedy);

            return;
        }
        if ($file->cases === []) {
            $this->findings[] = new Finding(
                'not-an-eval',
                'notice',
                $path,
                null,
                'The file holds no prompt, so it was passed over.',
                'Keep fixtures in a folder below evals/.',
            );
        }
        if ($file->unjudged !== []) {
            $keys = implode(', ', $file->unjudged);
            $this->findings[] = new Finding(
                'triggering-only',
                'notice',
                $path,
                null,
                "Only triggering is judged, not the file's {$keys}.",
                'Judge the answers with another tool.',
            );
        }
        if ($file->skillName !== null && $file->skillName !== $skill->name) {
            $cause = "The file names [{$file->skillName}], but its cases were judged for [{$skill->name}], whose folder it is in.";
            $this->findings[] = new Finding(
                'other-skill-name',
                'warning',
                $path,
                null,
                $cause,
                'Mend "skill_name", or move the file.',
            );
        }
        array_map($this->add(...), $file->cases);
    }

    private function add(EvalCase $case): void
    {
        if ($case->wanted === null || $this->catalog->get($case->wanted)?->isModelInvocable() === true) {
            $this->cases[] = $case;

            return;
        }
        // That the file's own skill stays quiet can be judged without its neighbour.
        if ($case->unwanted === 'owner') {
            $this->cases[] = $case->withoutWanted();

            return;
        }
        $state = $this->catalog->has($case->wanted) ? 'hidden from the model' : 'not in the catalog';
        $this->report(
            'unknown-skill',
            $case->path,
            $case->line,
            "The case expects [{$case->wanted}], which is {$state}.",
            'Name a skill that the model can load, or set "expected_skill" to null.',
        );
    }

    private function report(string $code, ?string $path, ?int $line, string $cause, string $remedy): void
    {
        $this->findings[] = new Finding($code, 'error', $path, $line, $cause, $remedy);
    }
}
