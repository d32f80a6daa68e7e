<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Illuminate\JsonSchema\JsonSchemaTypeFactory;
use Illuminate\Support\Str;
use InvalidArgumentException;
use Skillet\Laravel\Ai\AdaptedTool;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\RequestedCall;
use Skillet\Laravel\Testing\OutOfReplies;
use Skillet\Laravel\ToolCall;
use stdClass;
use Throwable;

/** The tools of one step. What the model is shown and what can execute are this same list. */
final class Toolbox
{
    /** @var array<array-key, Tool> */
    private array $tools = [];

    /** @var array<array-key, array{name: string, description: string, parameters: array{type: string, properties: mixed, required?: list<string>}}> */
    private array $definitions = [];

    /** @param list<Tool> $tools */
    public function __construct(array $tools)
    {
        $schema = new JsonSchemaTypeFactory();
        foreach ($tools as $tool) {
            $name = $this->checkedName($tool);
            /** @var array{type: string, properties?: array<string, mixed>, required?: list<string>} $parameters */
            $parameters = $schema->object($tool->schema($schema))->toArray();
            // Providers refuse an object without properties, which is how Laravel writes one that has none.
            $parameters['properties'] ??= new stdClass();

            $this->tools[$name] = $tool;
            $this->definitions[$name] = [
                'name' => $name,
                'description' => $tool->description(),
                'parameters' => $parameters,
            ];
        }
    }

    /** @return list<array{name: string, description: string, parameters: array<string, mixed>}> */
    public function definitions(): array
    {
        return array_values($this->definitions);
    }

    public static function answer(RequestedCall $call, string $text, ?SkillMark $skill = null): Message
    {
        return new Message('tool', $text, callId: $call->id, skill: $skill);
    }

    public function execute(RequestedCall $call, Turn $turn): Message
    {
        $tool = $this->tools[$call->name] ?? null;
        if ($tool === null) {
            $known = $this->tools === []
                ? 'There are no tools.'
                : 'Available tools: ' . implode(', ', array_keys($this->tools)) . '.';

            return self::answer($call, 'Tool [' . Str::limit($call->name) . "] does not exist. {$known}");
        }
        $arguments = RequestedCall::decode($call->arguments);
        if ($arguments === null) {
            return self::answer($call, "Tool [{$call->name}] did not run: its arguments must be a valid JSON object.");
        }
        $required = $this->definitions[$call->name]['parameters']['required'] ?? [];
        $missing = implode(', ', array_diff($required, array_keys($arguments)));
        if ($missing !== '') {
            return self::answer(
                $call,
                "Tool [{$call->name}] did not run. These required arguments are missing: {$missing}.",
            );
        }

        return $this->run($tool, $call, $arguments, $turn);
    }

    /** @param array<mixed> $arguments */
    private function run(Tool $tool, RequestedCall $call, array $arguments, Turn $turn): Message
    {
        try {
            if ($tool instanceof AdaptedTool && $tool->needsApproval($arguments)) {
                return self::answer(
                    $call,
                    "Tool [{$call->name}] did not run: this call needs a person's approval, which cannot be given here.",
                );
            }
            $result = $tool->handle($arguments, $turn->values);
            $answer = self::answer($call, (string) $result, $result instanceof SkillText ? $result->mark : null);
            $turn->record(new ToolCall($call->name, $arguments, $call->id, $answer->content));

            return $answer;
        } catch (Throwable $failure) {
            $answer = self::answer($call, "Tool [{$call->name}] failed.");
            $turn->record(new ToolCall($call->name, $arguments, $call->id, $answer->content, failed: true));
            // Told only that a nested run had failed, a model would start it again and repeat what its tools did.
            if ($failure instanceof ModelException || $failure instanceof OutOfReplies) {
                throw $failure;
            }
            report($failure);

            return $answer;
        }
    }

    private function checkedName(Tool $tool): string
    {
        $name = $tool->name();
        if (preg_match('/^[A-Za-z0-9_-]{1,64}$/D', $name) !== 1) {
            throw new InvalidArgumentException(
                "The tool name [{$name}] must be 1 to 64 letters, digits, hyphens or underscores.",
            );
        }
        if (array_key_exists($name, $this->tools)) {
            throw new InvalidArgumentException("Two tools are named [{$name}].");
        }

        return $name;
    }
}
