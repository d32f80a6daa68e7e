<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Illuminate\Support\Str;
use Override;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Loop\CallingRun;
use Skillet\Laravel\Loop\ChecksOwnArguments;
use Skillet\Laravel\Loop\RunScope;
use Skillet\Laravel\Loop\UsesRun;
use Skillet\Laravel\Messages\Call;
use Skillet\Laravel\Result;
use Skillet\Skill;

/** Lets a model run a procedure by name. The run sees none of the caller's history, and adds only its answer to it. */
final class RunSkill implements Tool, UsesRun, ChecksOwnArguments
{
    public const int MAX_NESTING = 3;

    private ?RunScope $scope = null;

    /**
     * @param array<Procedure|Skill|string>|null $procedures Procedures, skills, classes or names. Null offers the registered classes.
     * @param array<mixed> $values For the procedures' tools, on top of the caller's.
     */
    public function __construct(
        private readonly ?array $procedures = null,
        private readonly array $values = [],
    ) {}

    #[Override]
    public function forRun(RunScope $scope): static
    {
        $copy = clone $this;
        $copy->scope = $scope;

        return $copy;
    }

    #[Override]
    public function name(): string
    {
        return 'RunSkill';
    }

    #[Override]
    public function description(): string
    {
        $text = "Run a procedure by name, and get its result.\n\nAvailable procedures:";
        foreach ($this->runnable() as $name => $entry) {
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
        $names = array_map(strval(...), array_keys($this->runnable()));

        return [
            'name' => $names === [] ? $name : $name->enum($names),
            'args' => $schema->object()->description("The procedure's arguments."),
        ];
    }

    #[Override]
    public function handle(array $arguments, array $values): string
    {
        $name = is_scalar($arguments['name'] ?? null) ? (string) $arguments['name'] : '';
        $entry = $this->runnable()[$name] ?? null;
        if ($entry === null) {
            return 'Procedure [' . Str::limit($name) . '] does not exist.';
        }
        $args = $arguments['args'] ?? [];
        $args = is_string($args) ? Call::decode($args) : $args;
        if (!is_array($args)) {
            return "Procedure [{$name}] did not run: its args must be a JSON object.";
        }
        $scope = $this->scope()->deeper();
        if ($scope->depth > self::MAX_NESTING) {
            return "Procedure [{$name}] did not run: procedures nest at most " . self::MAX_NESTING . ' deep.';
        }
        $setup = $scope->setup;
        $context = new ProcedureContext(
            $args,
            $this->values + $values,
            model: $setup->driver ?? $setup->modelName,
            persist: false,
            options: $setup->options,
            headers: $setup->headers,
            caller: $scope,
        );
        // An override of run() may give its turns a context of its own.
        $result = CallingRun::during($scope, static fn(): Result => app(ProcedureRegistry::class)
            ->make($entry)
            ->run($context));
        $caveat = self::caveat($result, $scope->tally->shortfalls);

        return $caveat === null ? $result->content : ltrim("{$result->content}\n\n[Procedure [{$name}] {$caveat}.]");
    }

    /** @param list<FinishReason> $shortfalls Of all its turns, where the result speaks only of the last. */
    private static function caveat(Result $result, array $shortfalls): ?string
    {
        return match (true) {
            $result->finishReason !== FinishReason::Stop => "did not finish: {$result->finishReason->value}",
            $shortfalls !== [] => 'may not have finished: '
                . implode(
                    ', ',
                    array_unique(array_map(static fn(FinishReason $reason): string => $reason->value, $shortfalls)),
                ),
            trim($result->content) === '' => 'did not finish: it gave no answer',
            default => null,
        };
    }

    /** @return array<array-key, object|string> */
    private function runnable(): array
    {
        return RunnableProcedures::among($this->procedures, $this->scope());
    }

    private function scope(): RunScope
    {
        return $this->scope ?? CallingRun::current() ?? RunScope::outsideAnyRun();
    }
}
