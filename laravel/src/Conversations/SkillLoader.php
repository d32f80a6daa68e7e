<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Closure;
use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Override;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Loop\SkillMark;
use Skillet\Laravel\Loop\SkillText;
use Skillet\Laravel\Support\Settings;
use Skillet\Laravel\Catalog\SkillTool;
use Stringable;

/** The LoadSkill tool in Skillet's own loop, for one step. */
final readonly class SkillLoader implements Tool
{
    private SkillTool $shown;

    private bool $catalogInSystemPrompt;

    /**
     * @param Closure(): SkillTool $current Asked again for each call, since an earlier call may have disabled a skill.
     * @param Closure(string): ?string $latestBody What the model already has of a skill.
     */
    public function __construct(
        private Closure $current,
        private Closure $latestBody,
    ) {
        $this->shown = $current();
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

    #[Override]
    public function handle(array $arguments, array $values): string|Stringable
    {
        $tool = ($this->current)();
        $reply = $tool->native->call($arguments);
        $name = $reply->skill;
        if ($name === null || $reply->kind === 'refusal') {
            return $reply->text;
        }
        if ($reply->kind === 'instructions' && $reply->text === ($this->latestBody)($name)) {
            return "Skill [{$name}] is already loaded. Follow its instructions above.";
        }

        return new SkillText($tool->deliver($reply), new SkillMark($name, $reply->path));
    }
}
