<?php

declare(strict_types=1);

namespace Skillet\Laravel\Procedures;

use Override;
use Skillet\Laravel\Catalog\LoadedSkills;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Loop\SkillLoader;
use Skillet\Laravel\Loop\SkillsAtHand;
use Skillet\Laravel\Loop\SkillSet;
use Skillet\Laravel\Loop\Step;
use Skillet\Laravel\Loop\ToolRegistry;
use Skillet\Laravel\Result;
use Skillet\Laravel\Support\Json;
use Skillet\Laravel\UnavailableException;
use Skillet\Skill;
use Skillet\SkillCatalog;

/** Any SKILL.md as a procedure. */
final class SkillProcedure extends Procedure
{
    /**
     * @param Skill|string $skill A name is looked up for each run, since each conversation may have its own skill of that name.
     * @param array<object|string> $granted
     */
    public function __construct(
        private readonly Skill|string $skill,
        private readonly array $granted = [],
    ) {}

    /** With the skill that a conversation has under this name. Null if that is broken, or hidden from the model. */
    public function offeredAmong(?SkillSet $skills): ?self
    {
        $skill = $this->find($skills);

        return $skill?->isModelInvocable() === true ? new self($skill, $this->granted) : null;
    }

    #[Override]
    public function name(): string
    {
        return is_string($this->skill) ? $this->skill : $this->skill->name;
    }

    #[Override]
    public function description(): string
    {
        return $this->skill()->description;
    }

    /** @return list<string> */
    #[Override]
    public function tools(): array
    {
        return array_map(static fn(Tool $tool): string => $tool->name(), $this->allowedTools($this->skill()));
    }

    #[Override]
    public function run(ProcedureContext $context): Result
    {
        $turn = new Turn($this->name(), $context);
        $skill = $this->skill($turn->scope->skillSet);
        $body = $skill->renderWith($context->args === [] ? '' : Json::encode($context->args), array_map(
            static fn(mixed $value): string => is_string($value) ? $value : Json::encode($value),
            $context->args,
        ));
        $own = static fn(): SkillsAtHand => new SkillsAtHand(new SkillCatalog([$skill], requireDescription: false), [
            $skill->name,
        ]);
        $turn->scope->show($own);

        // A skill's own files are part of its instructions, so it can read those, and no other skill's.
        $tools = $this->allowedTools($skill);
        $hasLoader = array_filter($tools, static fn(Tool $tool): bool => $tool->name() === SkillTool::NAME) !== [];
        if (!$hasLoader && $skill->files() !== []) {
            array_unshift($tools, new SkillLoader($own, static fn(): string => $body, $turn->scope->run));
        }
        app(LoadedSkills::class)->announce($skill, $turn->scope->run);

        return $turn->take(new Step([$this->preamble(), $body], $tools), $this->prompt($context));
    }

    #[Override]
    protected function procedure(): string
    {
        return $this->skill()->render();
    }

    private function skill(?SkillSet $skills = null): Skill
    {
        return $this->find($skills) ?? throw UnavailableException::broken($this->name());
    }

    private function find(?SkillSet $skills): ?Skill
    {
        return is_string($this->skill)
            ? app(ProcedureRegistry::class)->skillNamed($this->skill, $skills)
            : $this->skill;
    }

    /**
     * Only a whole name counts: nothing here could hold a tool to a pattern such as Bash(git:*).
     *
     * @return list<Tool>
     */
    private function allowedTools(Skill $skill): array
    {
        $granted = app(ToolRegistry::class)->resolveAll($this->granted);
        $allowed = $skill->allowedTools();
        // An author who misspells the key, or leaves it empty, did not mean every tool.
        if (
            $allowed === []
            && preg_grep('/^allowed[-_ ]?tools?$/i', array_map(strval(...), array_keys($skill->frontmatter()))) === []
        ) {
            return $granted;
        }

        return array_values(array_filter($granted, static fn(Tool $tool): bool => in_array(
            $tool->name(),
            $allowed,
            strict: true,
        )));
    }
}
