<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Override;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\Disabled;
use Skillet\SkillCatalog;
use Symfony\Component\Console\Attribute\AsCommand;

#[AsCommand(name: 'skills:show')]
final class ShowCommand extends SkillsCommand
{
    /** @var string */
    protected $signature = 'skills:show
        {name? : The skill. Without it, the catalog}
        {path? : One of its bundled files}' . self::AGENT_OPTION;

    /** @var string */
    protected $description = 'Print what the model gets: the catalog, a skill or a bundled file';

    #[Override]
    protected function perform(): int
    {
        $catalog = Catalogs::whole($this->sources());
        $tool = Catalogs::tool((new Disabled())->removeFrom($catalog));
        $name = $this->text('name');
        if ($name === '') {
            $tool->isEmpty()
                ? $this->components->info('No skill is offered, so the model gets no tool.')
                : $this->raw($tool->description());

            return self::SUCCESS;
        }

        $reply = $tool->call(['name' => $name, 'path' => $this->text('path')]);
        $this->raw($reply->text);
        if ($reply->kind === 'refusal' && $reply->skill === null) {
            $this->output->getErrorStyle()->writeln("<fg=gray>{$this->whyMissing($name, $catalog)}</>");
        }

        return $reply->kind === 'refusal' ? self::FAILURE : self::SUCCESS;
    }

    private function whyMissing(string $name, SkillCatalog $catalog): string
    {
        return match (true) {
            !$catalog->has($name) => 'php artisan skills:list shows the skills, and what was left out.',
            (new Disabled())->has($name) => 'It is disabled in config/skills.php.',
            default => 'It is hidden from the model by disable-model-invocation.',
        };
    }
}
