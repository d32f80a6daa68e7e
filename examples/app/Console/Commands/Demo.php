<?php

declare(strict_types=1);

namespace App\Console\Commands;

use App\Ai\Agents\SupportAgent;
use Closure;
use Illuminate\Console\Command;
use Illuminate\Support\Benchmark;
use Illuminate\Support\Str;
use Skillet\Laravel\Console\Terminal;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\ChatCompletions;
use Skillet\Laravel\ToolCall;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Symfony\Component\Console\Output\OutputInterface;

final class Demo extends Command
{
    private const string QUESTION = 'Can I get a refund for order 1042?';

    protected $signature = 'demo {folder? : A folder of your own skills}';

    protected $description = 'Take a folder of skills through all three tiers, then run the support agent';

    public function handle(SupportAgent $agent): int
    {
        $folder = $this->argument('folder');
        if ($folder !== null) {
            config(['skills.depth' => 6]);
            Skills::sourcesUsing(static fn(): string => $folder);
        }
        $this->call('skills:list', $folder === null ? ['--agent' => SupportAgent::class] : []);
        if (!$this->showTiers($folder === null ? $agent : null)) {
            return self::FAILURE;
        }
        if ($folder !== null) {
            // The customer's question needs the shop's own skills too.
            Skills::sourcesUsing(static fn(array $configured): array => [$configured, $folder]);
        }

        return $this->showLoop($agent) ? self::SUCCESS : self::FAILURE;
    }

    private function showTiers(?SupportAgent $agent): bool
    {
        $catalog = Skills::catalog($agent);
        $tool = new LoadSkill($catalog);
        $offered = collect($catalog)->filter(static fn(Skill $skill): bool => $skill->isModelInvocable());
        $skill = $offered->first(static fn(Skill $skill): bool => $skill->files() !== []) ?? $offered->first();
        if ($skill === null) {
            $this->components->error('No skill loaded. Give the folder that holds one subfolder for each skill.');

            return false;
        }

        $this->section('1. The catalog, which the model always sees', $tool->description());
        $this->section("2. The instructions of {$skill->name}, when it asks", $tool->handle(['name' => $skill->name]));
        foreach (array_slice($skill->files(), 0, 1) as $path) {
            $this->section("3. The bundled file {$path}, when it asks", $tool->handle([
                'name' => $skill->name,
                'path' => $path,
            ]));
        }

        $this->showTime('The catalog with an empty cache', $agent, SkillCatalog::clearCache(...));
        $this->showTime('The catalog again, with every file checked', $agent);

        return true;
    }

    /** The best of a few runs, since any one may be interrupted. */
    private function showTime(string $title, ?SupportAgent $agent, ?Closure $prepare = null): void
    {
        $milliseconds = collect()->times(5, static function () use ($agent, $prepare): float {
            $prepare?->__invoke();

            return Benchmark::measure(static fn(): string => (new LoadSkill(Skills::catalog($agent)))->description());
        });
        $this->components->twoColumnDetail($title, number_format($milliseconds->min() * 1000) . ' µs');
    }

    private function showLoop(SupportAgent $agent): bool
    {
        if (!ChatCompletions::isConfigured()) {
            $this->components->warn(
                "The model's replies below are SCRIPTED; the tools are real. Set SKILLS_MODEL_URL, SKILLS_MODEL_NAME and SKILLS_MODEL_KEY to use a model.",
            );
            Skills::fake([
                new ToolCall('LoadSkill', ['name' => 'refund-policy']),
                [
                    new ToolCall('FindOrder', ['number' => 1042]),
                    new ToolCall('LoadSkill', ['name' => 'refund-policy', 'path' => 'windows.md']),
                ],
                '(scripted) Yes. Cookware can be returned for 30 days, and your skillet arrived 12 days ago.',
            ]);
        }

        $this->section('The customer', self::QUESTION);
        try {
            $result = $agent->conversation()->prompt(self::QUESTION);
        } catch (ModelException $failure) {
            $this->components->error(Terminal::escape($failure->getMessage()));

            return false;
        }
        foreach ($result->toolCalls as $call) {
            $this->section("The model calls {$call->name} " . json_encode($call->arguments), $call->result, lines: 2);
        }
        $this->section('The answer', $result->content);

        return true;
    }

    private function section(string $title, string $text, int $lines = 16): void
    {
        $all = explode("\n", trim(Terminal::block($text)));
        $shown = array_map(
            static fn(string $line): string => rtrim('    ' . Str::limit($line, 150, '…')),
            array_slice($all, 0, $lines),
        );

        $this->line('  <options=bold>' . Terminal::escape($title) . '</>');
        $this->output->writeln([
            ...$shown,
            ...(count($all) > $lines ? ['    …'] : []),
            '',
        ], OutputInterface::OUTPUT_RAW);
    }
}
