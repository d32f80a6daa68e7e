<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use InvalidArgumentException;
use Override;
use Skillet\Laravel\Contracts\NeedsApproval;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Loop\RunScope;
use Skillet\Laravel\Loop\ToolRegistry;
use Skillet\Laravel\Loop\UsesRun;
use Skillet\Laravel\Sources\SourceList;
use Skillet\Skill;

/** Lets a model run the scripts of the listed skills. The app's instance keeps nothing of a run: each gets a copy. */
final class RunScript implements Tool, NeedsApproval, UsesRun
{
    private bool $needsApproval = false;

    private ?RunScope $scope = null;

    /** Where names are looked up outside Skillet's loop. Null is the default sources. */
    private ?SourceList $sources = null;

    /**
     * @param array<string|int|Skill> $skills A name means the skill of that name that the model is offered.
     * @param Workspace|null $workspace Without one, the run's value `workspace`, or else a new one for each prompt.
     */
    public function __construct(
        private readonly array $skills,
        private ?Workspace $workspace = null,
    ) {}

    public function requireApproval(): self
    {
        $this->needsApproval = true;

        return $this;
    }

    #[Override]
    public function needsApproval(array $arguments, array $values): bool
    {
        return $this->needsApproval;
    }

    #[Override]
    public function forRun(RunScope $scope): static
    {
        $this->refuseToShare($this);
        $copy = clone $this;
        $copy->scope = $scope;
        $copy->workspace ??= self::workspaceIn($scope->run->values ?? []) ?? PromptWorkspace::of($scope);

        return $copy;
    }

    /** @internal */
    public function forOnePrompt(?SourceList $sources): self
    {
        $copy = clone $this;
        $copy->sources = $sources;
        $copy->workspace ??= new Workspace();

        return $copy;
    }

    /**
     * @internal
     * @param object $tool This, or the tool that wraps it.
     */
    public function refuseToShare(object $tool): void
    {
        if ($this->workspace !== null && app(ToolRegistry::class)->holds($tool)) {
            throw new InvalidArgumentException(
                "A registered RunScript serves every tenant, so it cannot hold a Workspace. Pass values: ['workspace' => \$workspace] instead.",
            );
        }
    }

    #[Override]
    public function name(): string
    {
        return 'RunScript';
    }

    #[Override]
    public function description(): string
    {
        return 'Run a script that is bundled with a skill, where the skill\'s instructions say to. There is no shell and no network. '
        . 'It runs in a workspace that holds the user\'s files and keeps what scripts write: name those by relative paths. '
        . 'The skill\'s own files are read-only, in '
        . Script::SKILL_FOLDER
        . ".\n\n"
        . $this->listed()->describe();
    }

    /** @return array<string, Type> */
    #[Override]
    public function schema(JsonSchema $schema): array
    {
        return [
            'name' => $schema->string()->description('The name of the skill.')->required(),
            'path' => $schema
                ->string()
                ->description('The script, as the skill lists it, such as scripts/report.py.')
                ->required(),
            'args' => $schema
                ->array()
                ->items($schema->string())
                ->description('Its arguments, one for each word, without quotes.'),
        ];
    }

    #[Override]
    public function handle(array $arguments, array $values): string
    {
        return $this->listed()->run($arguments, $this->workspace ?? self::workspaceIn($values) ?? new Workspace());
    }

    /** @param array<mixed> $values */
    private static function workspaceIn(array $values): ?Workspace
    {
        $given = $values['workspace'] ?? null;

        return $given instanceof Workspace ? $given : null;
    }

    private function listed(): ListedSkills
    {
        return new ListedSkills($this->skills, $this->scope, $this->sources);
    }
}
