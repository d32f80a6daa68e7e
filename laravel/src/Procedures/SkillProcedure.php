<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Override;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Conversations\SkillLoader;
use Skillet\Laravel\Loop\ToolRegistry;
use Skillet\Laravel\Result;
use Skillet\Laravel\Support\Json;
use Skillet\Laravel\Catalog\RequestState;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Skill;
use Skillet\SkillCatalog;

/** Any SKILL.md as a procedure. */
final class SkillProcedure extends Procedure
{
    /** @param array<object|string> $granted */
    public function __construct(
        public readonly Skill $skill,
        private readonly array $granted = [],
    ) {}

    #[Override]
    public function name(): string
    {
        return $this->skill->name;
    }

    #[Override]
    public function description(): string
    {
        return $this->skill->description;
    }

    /** @return list<string> */
    #[Override]
    public function tools(): array
    {
        return array_map(static fn(Tool $tool): string => $tool->name(), $this->allowedTools());
    }

    #[Override]
    public function run(ProcedureContext $context): Result
    {
        $this->ensureEnabled($context);
        $procedure = $this->procedure();
        if (str_contains($procedure, '$ARGUMENTS')) {
            $procedure = $this->skill->renderWith($context->args === [] ? '' : Json::encode($context->args));
        }
        RequestState::current()->announceLoaded($this->skill);

        return $this->turn($context, $this->prompt($context), $procedure);
    }

    #[Override]
    protected function procedure(): string
    {
        return $this->skill->render();
    }

    /** A skill's own files are part of its instructions, so it can read those, and no other skill's. */
    #[Override]
    protected function whitelistedTools(): array
    {
        $tools = $this->allowedTools();
        $isLoader = static fn(Tool $tool): bool => $tool->name() === SkillTool::NAME;
        if ($this->skill->files() === [] || array_filter($tools, $isLoader) !== []) {
            return $tools;
        }
        $tool = new SkillTool(new SkillCatalog([$this->skill], requireDescription: false), [$this->skill->name]);

        return [new SkillLoader(static fn(): SkillTool => $tool, $this->procedure(...)), ...$tools];
    }

    /**
     * Only a whole name counts: nothing here could hold a tool to a pattern such as Bash(git:*).
     *
     * @return list<Tool>
     */
    private function allowedTools(): array
    {
        $allowed = $this->skill->allowedTools();

        return array_values(array_filter(
            app(ToolRegistry::class)->resolveAll($this->granted),
            static fn(Tool $tool): bool => in_array($tool->name(), $allowed, strict: true),
        ));
    }
}
