<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Support\Arr;
use Illuminate\Support\Str;
use Override;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Result;
use Skillet\Laravel\SkillManager;
use Skillet\Laravel\Sources\AgentSources;
use Skillet\Laravel\Support\Json;
use Skillet\Laravel\Support\Settings;
use Symfony\Component\Console\Attribute\AsCommand;

#[AsCommand(name: 'skills:ask')]
final class AskCommand extends SkillsCommand
{
    /** @var string */
    protected $signature = 'skills:ask
        {prompt* : What to ask}
        {--model= : The model, in place of the configured one}
        {--tool=* : A registered tool that the model may call}' . self::AGENT_OPTION;

    /** @var string */
    protected $description = 'Ask the configured model, with the skills at hand';

    #[Override]
    protected function perform(): int
    {
        $agent = $this->agent();
        $model = $this->option('model');
        $result = app(SkillManager::class)
            ->conversation(
                instructions: $agent !== null && method_exists($agent, 'instructions')
                    ? (string) $agent->instructions()
                    : '',
                skills: AgentSources::of($agent),
                tools: Settings::names(Arr::wrap($this->option('tool'))),
                model: is_string($model) ? $model : null,
            )
            ->prompt($this->text('prompt'));

        $this->show($result);
        if ($result->finishReason !== FinishReason::Stop) {
            $this->components->warn("The model did not finish: {$result->finishReason->value}.");

            return self::FAILURE;
        }

        return self::SUCCESS;
    }

    /** The answer alone goes to standard output, so that it can be piped. */
    private function show(Result $result): void
    {
        $aside = $this->output->getErrorStyle();
        foreach ($result->toolCalls as $call) {
            $arguments = Terminal::escape(Str::limit(Json::encode((object) $call->arguments), 200));
            $aside->writeln("<fg=gray>→ {$call->name} {$arguments}</>" . ($call->failed ? ' <fg=red>failed</>' : ''));
        }
        $this->raw($result->content);
        if ($result->totalTokens() > 0) {
            $aside->writeln(
                '<fg=gray>'
                . number_format($result->inputTokens)
                . ' tokens in, '
                . number_format($result->outputTokens)
                . ' out</>',
            );
        }
    }
}
