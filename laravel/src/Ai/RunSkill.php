<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Laravel\Ai\Contracts\Tool;
use Laravel\Ai\Tools\Request;
use Override;
use Skillet\Laravel\Loop\ChecksOwnArguments;
use Skillet\Laravel\Loop\RunScope;
use Skillet\Laravel\Loop\UsesRun;
use Skillet\Laravel\Procedures\Procedure;
use Skillet\Laravel\Procedures\RunSkill as Runner;
use Skillet\Skill;

/** Lets a laravel/ai agent run a procedure, on the model in config/skills.php. */
final class RunSkill implements Tool, UsesRun, ChecksOwnArguments
{
    private Runner $runner;

    /** @var array<mixed> Those of Skillet's own loop, when it serves there. */
    private array $callersValues = [];

    /**
     * @param array<Procedure|Skill|string>|null $procedures Null offers the registered classes.
     * @param array<mixed> $values For the procedures' tools.
     */
    public function __construct(?array $procedures = null, array $values = [])
    {
        $this->runner = new Runner($procedures, $values);
    }

    #[Override]
    public function forRun(RunScope $scope): static
    {
        $copy = clone $this;
        $copy->runner = $this->runner->forRun($scope);
        $copy->callersValues = $scope->setup->values;

        return $copy;
    }

    #[Override]
    public function description(): string
    {
        return $this->runner->description();
    }

    /** @return array<string, Type> */
    #[Override]
    public function schema(JsonSchema $schema): array
    {
        // A strict schema closes every object, which would leave the model no argument to pass.
        $args = $schema->string()->description("The procedure's arguments, as a JSON object.");

        return [...$this->runner->schema($schema), 'args' => $args];
    }

    #[Override]
    public function handle(Request $request): string
    {
        return $this->runner->handle($request->all(), $this->callersValues);
    }
}
