<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Illuminate\Support\Str;
use InvalidArgumentException;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Messages\Call;

/** The tools of one step. What the model is shown and what can execute are this same list. */
final class Toolbox
{
    /** @var array<array-key, Tool> */
    private array $tools = [];

    /** @var array<array-key, Schema> */
    private array $schemas = [];

    /** @var list<array{name: string, description: string, parameters: array<string, mixed>}> */
    public array $definitions = [];

    /** @param list<Tool> $tools */
    public function __construct(array $tools, RunScope $scope)
    {
        foreach ($tools as $tool) {
            $tool = $tool instanceof UsesRun ? $tool->forRun($scope) : $tool;
            $name = $this->checkedName($tool);
            $this->tools[$name] = $tool;
            $this->definitions[] = [
                'name' => $name,
                'description' => $tool->description(),
                'parameters' => $tool instanceof SkillLoader
                    ? $tool->parameters()
                    : ($this->schemas[$name] = new Schema($tool->schema(...)))->definition,
            ];
        }
    }

    /** @return CheckedCall|string The call, or what the model is told in the place of a result. */
    public function check(Call $call): CheckedCall|string
    {
        $tool = $this->tools[$call->name] ?? null;
        if ($tool === null) {
            return 'Tool [' . Str::limit($call->name) . "] does not exist. {$this->alternativeTo($call->name)}";
        }
        $arguments = Call::parse($call->arguments);
        if ($arguments === null) {
            return "Tool [{$call->name}] did not run: its arguments must be a valid JSON object.";
        }
        if (!($tool instanceof AdaptedTool ? $tool->tool : $tool) instanceof ChecksOwnArguments) {
            $arguments = $this->schemas[$call->name]->check($arguments);
        }

        return is_string($arguments)
            ? "Tool [{$call->name}] did not run: its arguments do not fit its schema. {$arguments}"
            : new CheckedCall($call, $tool, $arguments);
    }

    private function alternativeTo(string $name): string
    {
        $loader = $this->tools[SkillTool::NAME] ?? null;
        $skill = $loader instanceof SkillLoader ? $loader->skillCalled($name) : null;

        return match (true) {
            $skill !== null => "[{$skill}] is a skill. To load it, call "
                . SkillTool::NAME
                . " with the name [{$skill}].",
            $this->tools === [] => 'There are no tools.',
            default => 'Available tools: ' . implode(', ', array_keys($this->tools)) . '.',
        };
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
