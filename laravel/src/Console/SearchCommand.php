<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Support\Str;
use InvalidArgumentException;
use Override;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\Laravel\Support\Json;
use Skillet\Skill;
use Symfony\Component\Console\Attribute\AsCommand;

#[AsCommand(name: 'skills:search')]
final class SearchCommand extends SkillsCommand
{
    /** @var string */
    protected $signature = 'skills:search
        {query* : A few words on the task}
        {--limit=10 : The most skills to show}
        {--json : Print JSON}' . self::AGENT_OPTION;

    /** @var string */
    protected $description = 'Find the skills that best match some words';

    #[Override]
    protected function perform(): int
    {
        $limit = filter_var($this->option('limit'), FILTER_VALIDATE_INT);
        if ($limit === false || $limit < 1) {
            throw new InvalidArgumentException('The limit must be a whole number above zero.');
        }
        $found = (new Disabled())
            ->removeFrom(Catalogs::whole($this->sources()))
            ->search($this->text('query'), $limit);

        if ($this->option('json') === true) {
            $this->raw(Json::forTerminal(array_map(static fn(Skill $skill): array => [
                'name' => $skill->name,
                'description' => $skill->description,
                'path' => $skill->path,
                'hidden' => !$skill->isModelInvocable(),
            ], $found)));

            return self::SUCCESS;
        }

        $found === [] ? $this->components->info('No skill matches.') : $this->newLine();
        foreach ($found as $skill) {
            $hidden = $skill->isModelInvocable() ? '' : ' <fg=yellow>hidden from the model</>';
            $this->line('  <options=bold>' . Terminal::escape($skill->name) . "</>{$hidden}");
            $this->line('  <fg=gray>' . Terminal::escape(Str::limit($skill->description, 200)) . "</>\n");
        }

        return self::SUCCESS;
    }
}
