<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Laravel\Ai\Contracts\Approvable;
use Laravel\Ai\Contracts\Tool as LaravelAiTool;
use Laravel\Ai\Tools\Request;
use Override;
use Skillet\Laravel\Contracts\Tool;
use Stringable;

/** A laravel/ai tool in Skillet's loop. */
final readonly class AdaptedTool implements Tool
{
    public function __construct(
        private LaravelAiTool $tool,
    ) {}

    #[Override]
    public function name(): string
    {
        $name = [$this->tool, 'name'];

        return is_callable($name) ? (string) $name() : class_basename($this->tool);
    }

    #[Override]
    public function description(): string
    {
        return (string) $this->tool->description();
    }

    /** @return array<string, Type> */
    #[Override]
    public function schema(JsonSchema $schema): array
    {
        return $this->tool->schema($schema);
    }

    /** @param array<mixed> $arguments */
    public function needsApproval(array $arguments): bool
    {
        return (
            $this->tool instanceof Approvable
            && $this->tool->shouldRequestApproval(new Request($arguments)) !== null
        );
    }

    #[Override]
    public function handle(array $arguments, array $values): string|Stringable
    {
        return $this->tool->handle(new Request($arguments));
    }
}
