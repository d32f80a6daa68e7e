<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Skillet\Laravel\Evals\EvalCase;
use Skillet\Laravel\Evals\EvalFile;
use Skillet\Laravel\Evals\MalformedFile;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;

/**
 * The cases of some skills. Whatever keeps a case from running is reported, so that it cannot pass unseen.
 *
 * @mago-expect lint:cyclomatic-complexity
 */
final class EvalSuite
{
    /** The severity and the remedy of each code. */
    private const array CODES = [
        'no-cases' => [
            'error',
            'Put a list such as [{"query": "…", "should_trigger": true}] in a skill\'s evals/triggers.json.',
        ],
        'unknown-skill' => [
            'error',
            'Name a skill that the model can load. skills:list shows them, and what was left out.',
        ],
        'other-skill-name' => ['warning', 'Mend "skill_name", or move the file.'],
        'not-an-eval' => ['notice', 'Keep fixtures in a folder below evals/.'],
        'triggering-only' => ['notice', 'Judge the answers with another tool.'],
    ];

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
        array_push($this->findings, ...array_filter(Finding::all($catalog->diagnostics()), self::hidesCases(...)));
        if ($this->cases === []) {
            $this->report('no-cases', 'No skill has a case.');
        }
    }

    /** A skill that does not load takes its cases with it. Only a local folder can show that it has none. */
    private static function hidesCases(Finding $found): bool
    {
        $folder = (string) preg_replace('~/SKILL\.md$~Di', '', (string) $found->path);
        $hasNoCases = is_dir($folder) && is_readable($folder) && !file_exists("{$folder}/evals");

        return ($found->severity === 'error' || $found->code === 'shadowed') && !$hasNoCases;
    }

    private function readNamed(string $name): void
    {
        $skill = $this->catalog->get($name);
        if ($skill === null) {
            $this->report('unknown-skill', "There is no enabled skill [{$name}].");

            return;
        }
        $before = count($this->cases);
        $this->read($skill);
        if (count($this->cases) === $before) {
            $this->report('no-cases', "Skill [{$name}] has no case.");
        }
    }

    private function read(Skill $skill): void
    {
        $folder = $skill->path ?? $skill->name;
        try {
            $files = $skill->evals();
        } catch (SkillException $failure) {
            $problem = $failure->diagnostic ?? throw $failure;
            if ($skill->path === null || file_exists("{$folder}/evals") || is_link("{$folder}/evals")) {
                $this->malformed($problem->path ?? $folder, $problem->line, $problem->cause, $problem->remedy);
            }

            return;
        }
        foreach ($files as $path => $json) {
            // Deeper files are the cases' fixtures and earlier results.
            if (substr_count($path, '/') === 1) {
                $this->readFile($skill->name, "{$folder}/{$path}", $json);
            }
        }
    }

    private function readFile(string $owner, string $path, string $json): void
    {
        try {
            $file = new EvalFile($owner, $path, $json);
        } catch (MalformedFile $failure) {
            $this->malformed($path, $failure->place, $failure->getMessage(), $failure->remedy);

            return;
        }
        if ($file->cases === []) {
            $this->report('not-an-eval', 'The file holds no prompt, so it was passed over.', $path);
        }
        if ($file->unjudged !== []) {
            $keys = implode(', ', $file->unjudged);
            $this->report('triggering-only', "Only triggering is judged, not the file's {$keys}.", $path);
        }
        if ($file->skillName !== null && $file->skillName !== $owner) {
            $cause = "The file names [{$file->skillName}], but its cases were judged for [{$owner}], whose folder it is in.";
            $this->report('other-skill-name', $cause, $path);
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
            "The case expects [{$case->wanted}], which is {$state}.",
            $case->path,
            $case->line,
        );
    }

    /** @param key-of<self::CODES> $code */
    private function report(string $code, string $cause, ?string $path = null, ?int $line = null): void
    {
        [$severity, $remedy] = self::CODES[$code];
        $this->findings[] = new Finding($code, $severity, $path, $line, $cause, $remedy);
    }

    private function malformed(string $path, ?int $line, string $cause, string $remedy): void
    {
        $this->findings[] = new Finding('malformed-eval', 'error', $path, $line, $cause, $remedy);
    }
}
