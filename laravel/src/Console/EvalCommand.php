<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use InvalidArgumentException;
use Override;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\Evals\EvalCase;
use Skillet\Laravel\Evals\LookAlikes;
use Skillet\Laravel\Evals\ModelJudge;
use Skillet\Laravel\Evals\SearchJudge;
use Skillet\Laravel\Evals\Trial;
use Skillet\Laravel\Evals\Verdict;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Support\Json;
use Skillet\SkillCatalog;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Helper\ProgressBar;
use Symfony\Component\Console\Output\ConsoleOutputInterface;
use Symfony\Component\Console\Output\NullOutput;

#[AsCommand(name: 'skills:eval')]
final class EvalCommand extends SkillsCommand
{
    /** @var string */
    protected $signature = 'skills:eval
        {names?* : Only the cases in the evals/ folders of these skills}
        {--runs=3 : How often each prompt is sent}
        {--threshold=0.5 : The share of its runs that a case has to get right}
        {--model= : In place of the configured model\'s name}
        {--concurrency=4 : The most requests under way at once}
        {--offline : Rank the prompts with the search, and ask no model}
        {--format=text : text, json, github or junit}' . self::AGENT_OPTION;

    /** @var string */
    protected $description = 'Check which prompts make a model load the right skill';

    #[Override]
    protected function perform(): int
    {
        $format = $this->option('format');
        if (!in_array($format, ['text', 'json', 'github', 'junit'], strict: true)) {
            throw new InvalidArgumentException('The format must be text, json, github or junit.');
        }
        $catalog = Catalogs::enabled($this->sources());
        $names = array_values(array_unique($this->words('names')));
        $suite = new EvalSuite($catalog, $names);

        $report = $this->option('offline') === true
            ? new EvalReport(
                $suite->findings,
                array_map((new SearchJudge($catalog))->judge(...), $suite->cases),
                (new LookAlikes($catalog))->among(
                    $names === [] ? $catalog->names() : $names,
                    array_column($suite->cases, 'owner'),
                ),
            )
            : new EvalReport($suite->findings, $this->askModel($suite->cases, $catalog));

        match ($format) {
            'json' => $this->raw(Json::forTerminal($report->toArray())),
            'junit' => $this->raw(Formats\JUnit::render($report)),
            'github' => $this->forGitHub($report),
            default => $this->forPeople($report),
        };

        return $report->passed() ? self::SUCCESS : self::FAILURE;
    }

    /**
     * @param list<EvalCase> $cases
     * @return list<Verdict>
     */
    private function askModel(array $cases, SkillCatalog $catalog): array
    {
        $runs = $this->count('runs');
        $concurrency = $this->count('concurrency');
        $threshold = filter_var($this->option('threshold'), FILTER_VALIDATE_FLOAT);
        if ($threshold === false || $threshold <= 0 || $threshold > 1) {
            throw new InvalidArgumentException('--threshold must be a number above 0 and at most 1, such as 0.5.');
        }
        $verdicts = array_map(static fn(EvalCase $case): Verdict => new Verdict($case, $runs, $threshold), $cases);
        if ($verdicts === []) {
            return [];
        }

        $model = $this->option('model');
        $agent = $this->agent();
        $instructions = $agent !== null && method_exists($agent, 'instructions') ? (string) $agent->instructions() : '';
        $conversation = Skills::conversation($instructions, $this->sources(), model: is_string($model) ? $model : null);
        $judge = new ModelJudge(new Trial(app(Model::class), $conversation->request('…'), Catalogs::tool($catalog)));

        $progress = $this->progress($runs * count($verdicts));
        $progress->start();
        $judge->judge($verdicts, $runs, $concurrency, $progress->advance(...));
        $progress->clear();

        return $verdicts;
    }

    private function count(string $option): int
    {
        $count = filter_var($this->option($option), FILTER_VALIDATE_INT, ['options' => [
            'min_range' => 1,
            'max_range' => 100,
        ]]);

        return $count === false
            ? throw new InvalidArgumentException("--{$option} must be a whole number from 1 to 100.")
            : $count;
    }

    /** On standard error where there is one, and never inside a report that a program reads. */
    private function progress(int $steps): ProgressBar
    {
        $output = $this->output->getOutput();

        return new ProgressBar(
            $output instanceof ConsoleOutputInterface || $this->option('format') === 'text'
                ? $output
                : new NullOutput(),
            $steps,
        );
    }

    private function forGitHub(EvalReport $report): void
    {
        Formats\GitHub::write($report->findings(), $this->output);
        $this->raw($report->summary());
    }

    private function forPeople(EvalReport $report): void
    {
        Formats\Text::write($report->findings(), $this->output);
        $this->newLine();
        Formats\EvalTable::render($report, $this->output);
        $this->components->line($report->passed() ? 'info' : 'error', $report->summary());
    }
}
