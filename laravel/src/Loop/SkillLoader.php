<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Closure;
use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Override;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Events\Run;
use Skillet\Laravel\Messages\SkillMark;
use Skillet\Laravel\Support\Settings;
use Stringable;

/** The LoadSkill tool in Skillet's own loop, for one step. */
final readonly class SkillLoader implements Tool, ChecksOwnArguments
{
    private SkillTool $shown;

    private bool $catalogInSystemPrompt;

    /**
     * @param Closure(): SkillsAtHand $skills Asked again for each call, since an earlier call may have disabled a skill.
     * @param Closure(string): ?string $latestBody What the model already has of a skill.
     */
    public function __construct(
        private Closure $skills,
        private Closure $latestBody,
        private ?Run $run,
    ) {
        $this->shown = $skills()->tool();
        $this->catalogInSystemPrompt = Settings::flag('catalog_in_system_prompt', false);
    }

    public function isEmpty(): bool
    {
        return $this->shown->native->isEmpty();
    }

    public function systemPrompt(): string
    {
        return $this->catalogInSystemPrompt
            ? 'The ' . SkillTool::NAME . " tool loads these skills.\n{$this->shown->native->listing()}"
            : '';
    }

    /** The true name of the skill that a model would get by loading this one. */
    public function skillCalled(string $name): ?string
    {
        return ($this->skills)()->tool()->native->call(['name' => $name])->skill;
    }

    #[Override]
    public function name(): string
    {
        return SkillTool::NAME;
    }

    #[Override]
    public function description(): string
    {
        return $this->catalogInSystemPrompt ? $this->shown->native->purpose() : $this->shown->native->description();
    }

    /** @return array<string, Type> */
    #[Override]
    public function schema(JsonSchema $schema): array
    {
        return $this->shown->schema($schema);
    }

    /** @return array<string, mixed> schema() as JSON Schema, without the costly way through Laravel's types. */
    public function parameters(): array
    {
        return $this->shown->native->schema();
    }

    #[Override]
    public function handle(array $arguments, array $values): string|Stringable
    {
        $tool = ($this->skills)()->tool();
        $reply = $tool->native->call($arguments);
        $deliver = fn(): string => $tool->deliver($reply, $arguments, $this->run);
        $name = $reply->skill;
        if ($name === null || $reply->kind === 'refusal') {
            return $deliver();
        }
        if (
            $reply->kind === 'instructions'
            && substr($reply->text, strlen($reply->notice)) === ($this->latestBody)($name)
        ) {
            return "{$reply->notice}Skill [{$name}] is already loaded. Follow its instructions above.";
        }

        return new SkillText(
            $reply->text,
            new SkillMark($name, $reply->path, notice: $reply->notice === '' ? null : $reply->notice),
            $deliver,
        );
    }
}
