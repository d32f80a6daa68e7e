<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Illuminate\Support\Str;
use Override;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Models\RequestedCall;
use Skillet\Laravel\Catalog\RequestState;
use Skillet\Skill;

/** Lets a model run a procedure by name. The run sees none of the caller's history, and adds only its answer to it. */
final readonly class RunSkill implements Tool
{
    public const int MAX_NESTING = 3;

    /**
     * @param array<Procedure|Skill|string>|null $procedures Procedures, skills, classes or names. Null offers the registered classes.
     * @param array<mixed> $values For the procedures' tools, on top of the caller's.
     */
    public function __construct(
        private ?array $procedures = null,
        private array $values = [],
    ) {}

    #[Override]
    public function name(): string
    {
        return 'RunSkill';
    }

    #[Override]
    public function description(): string
    {
        $text = "Run a procedure by name, and get its result.\n\nAvailable procedures:";
        foreach (Offer::of($this->procedures) as $name => $entry) {
            $description = app(ProcedureRegistry::class)->make($entry)->description();
            $text .= "\n- " . Str::squish($description === '' ? (string) $name : "{$name}: {$description}");
        }

        return $text;
    }

    /** @return array<string, Type> */
    #[Override]
    public function schema(JsonSchema $schema): array
    {
        $name = $schema->string()->description('The name of the procedure to run.')->required();
        $names = array_map(strval(...), array_keys(Offer::of($this->procedures)));

        return [
            'name' => $names === [] ? $name : $name->enum($names),
            'args' => $schema->object()->description("The procedure's arguments."),
        ];
    }

    #[Override]
    public function handle(array $arguments, array $values): string
    {
        $name = is_scalar($arguments['name'] ?? null) ? (string) $arguments['name'] : '';
        $entry = Offer::of($this->procedures)[$name] ?? null;
        if ($entry === null) {
            return 'Procedure [' . Str::limit($name) . '] does not exist.';
        }
        $args = $arguments['args'] ?? [];
        $args = is_string($args) ? RequestedCall::decode($args) : $args;
        if (!is_array($args)) {
            return "Procedure [{$name}] did not run: its args must be a JSON object.";
        }
        $state = RequestState::current();
        if ($state->nesting >= self::MAX_NESTING) {
            return "Procedure [{$name}] did not run: procedures nest at most " . self::MAX_NESTING . ' deep.';
        }

        $state->nesting++;
        try {
            $context = new ProcedureContext(
                $args,
                $this->values + $values,
                model: $state->turn?->model,
                persist: false,
            );
            $result = app(ProcedureRegistry::class)->make($entry)->run($context);
        } finally {
            $state->nesting--;
        }

        return $result->finishReason === FinishReason::Stop
            ? $result->content
            : ltrim("{$result->content}\n\n[Procedure [{$name}] did not finish: {$result->finishReason->value}.]");
    }
}
