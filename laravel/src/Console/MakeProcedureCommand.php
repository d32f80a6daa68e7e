<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Console\GeneratorCommand;
use Override;
use Symfony\Component\Console\Attribute\AsCommand;

#[AsCommand(name: 'make:procedure')]
final class MakeProcedureCommand extends GeneratorCommand
{
    /** @var string */
    protected $signature = 'make:procedure {name : The name of the class, such as RefundOrder}';

    /** @var string */
    protected $description = 'Create a procedure class';

    /** @var string */
    protected $type = 'Procedure';

    #[Override]
    public function handle(): ?bool
    {
        $name = $this->getNameInput();
        // The name goes into a path and into PHP code. The stub imports Procedure.
        if (
            preg_match('~^[/\\\\]?([A-Za-z]\w*[/\\\\])*[A-Za-z]\w*$~D', $name) !== 1
            || strcasecmp(class_basename($name), 'Procedure') === 0
        ) {
            $this->fail(
                'The name ['
                . Terminal::escape($name)
                . '] must be a class name such as RefundOrder or Billing/RefundOrder.',
            );
        }
        if ($this->alreadyExists($name) || $this->isReservedName(class_basename($name))) {
            $this->fail("Procedure [{$name}] already exists, or PHP reserves the name.");
        }

        parent::handle();
        $this->components->info('To run it by name, add it to [procedures] in config/skills.php.');

        return null;
    }

    #[Override]
    protected function getStub(): string
    {
        return Stubs::path('procedure');
    }

    /** @param string $rootNamespace */
    #[Override]
    protected function getDefaultNamespace(mixed $rootNamespace): string
    {
        return "{$rootNamespace}\\Ai\\Procedures";
    }

    /** @param string $name */
    #[Override]
    protected function buildClass(mixed $name): string
    {
        return str_replace('{{ name }}', MakeSkillCommand::skillName(class_basename($name)), parent::buildClass($name));
    }
}
