<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Laravel\Ai\Approvals\Approval;
use Laravel\Ai\Contracts\Approvable;
use Laravel\Ai\Contracts\Tool;
use Laravel\Ai\Tools\Request;
use Override;
use Skillet\Laravel\Loop\RunScope;
use Skillet\Laravel\Loop\UsesRun;
use Skillet\Laravel\Scripts\RunScript as ScriptTool;
use Skillet\Laravel\Scripts\Workspace;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Skill;

/** Lets a laravel/ai agent run the scripts of the listed skills. */
final class RunScript implements Tool, Approvable, UsesRun
{
    private ScriptTool $tool;

    /** Set on a copy that serves one prompt, or one run of Skillet's loop. */
    private bool $isCopy = false;

    private ?Approval $approval = null;

    /**
     * @param array<string|int|Skill> $skills
     * @param Workspace|null $workspace Without one, each prompt gets a new one.
     */
    public function __construct(array $skills, ?Workspace $workspace = null)
    {
        $this->tool = new ScriptTool($skills, $workspace);
    }

    /**
     * @internal
     * @param SourceList|null $sources The agent's, in which the listed names are looked up.
     */
    public function forOnePrompt(?SourceList $sources): self
    {
        return $this->serving($this->tool->forOnePrompt($sources));
    }

    #[Override]
    public function forRun(RunScope $scope): static
    {
        $this->tool->refuseToShare($this);

        return $this->serving($this->tool->forRun($scope));
    }

    public function requireApproval(?string $reason = null): static
    {
        $this->approval = Approval::required($reason);

        return $this;
    }

    public function withoutApproval(): static
    {
        $this->approval = null;

        return $this;
    }

    #[Override]
    public function shouldRequestApproval(Request $request): ?Approval
    {
        return $this->approval;
    }

    #[Override]
    public function description(): string
    {
        return $this->tool->description();
    }

    /** @return array<string, Type> */
    #[Override]
    public function schema(JsonSchema $schema): array
    {
        return $this->tool->schema($schema);
    }

    #[Override]
    public function handle(Request $request): string
    {
        // An agent without Skillet's trait calls the app's own instance, which may serve many prompts and tenants.
        $tool = $this->isCopy
            ? $this->tool
            : (app(Prompts::class)->scriptTools[$this] ??= $this->tool->forOnePrompt(null));

        return $tool->handle($request->all(), []);
    }

    private function serving(ScriptTool $tool): self
    {
        $copy = clone $this;
        $copy->tool = $tool;
        $copy->isCopy = true;

        return $copy;
    }
}
