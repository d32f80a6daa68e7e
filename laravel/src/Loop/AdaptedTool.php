<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Laravel\Ai\Contracts\Approvable;
use Laravel\Ai\Contracts\Tool as LaravelAiTool;
use Laravel\Ai\Tools\Request;
use Override;
use Skillet\Laravel\Contracts\NeedsApproval;
use Skillet\Laravel\Contracts\Tool;
use Stringable;

/** A laravel/ai tool in Skillet's loop. */
final readonly class AdaptedTool implements Tool, NeedsApproval, UsesRun
{
    public function __construct(
        public LaravelAiTool $tool,
        private ?string $callId = null,
    ) {}

    #[Override]
    public function forRun(RunScope $scope): static
    {
        return $this->tool instanceof UsesRun ? new self($this->tool->forRun($scope)) : $this;
    }

    public function forCall(string $id): self
    {
        return new self($this->tool, $id);
    }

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

    #[Override]
    public function needsApproval(array $arguments, array $values): bool
    {
        return (
            $this->tool instanceof NeedsApproval
            && $this->tool->needsApproval($arguments, $values)
            || $this->tool instanceof Approvable
            && $this->tool->shouldRequestApproval(new Request($arguments, $this->callId)) !== null
        );
    }

    #[Override]
    public function handle(array $arguments, array $values): string|Stringable
    {
        return $this->tool->handle(new Request($arguments, $this->callId));
    }
}
