<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use Laravel\Ai\Tools\Request;
use Override;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\RequestState;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Laravel\Sources\SourceList;

/** It extends laravel/ai's tool so that laravel/ai merges an agent's skills into it, and never adds a second one. */
final class LoadSkill extends LaravelAiLoadSkill
{
    private SourceList $given;

    /** Set on a copy that serves one prompt, which keeps its catalog through failover and sub-agents. */
    private bool $servesOnePrompt = false;

    private ?SkillTool $tool = null;

    /** @param iterable<mixed>|null $sources Null is the configured folders. An empty list is no skills. */
    public function __construct(?iterable $sources = null)
    {
        parent::__construct();
        $this->given = SourceList::of($sources);
    }

    /** @internal */
    public static function sourcesOf(LaravelAiLoadSkill $tool): SourceList
    {
        $inherited = $tool->sources;

        return $tool instanceof self ? $tool->given : SourceList::of($inherited === [] ? null : $inherited);
    }

    /** @internal */
    public static function serving(SourceList $sources): self
    {
        $tool = new self([]);
        $tool->given = $sources;

        return $tool;
    }

    /** @internal */
    public function forOnePrompt(): self
    {
        $copy = self::serving($this->given);
        $copy->servesOnePrompt = true;

        return $copy;
    }

    /** @param iterable<mixed> $sources */
    #[Override]
    public function withSkills(iterable $sources): static
    {
        return self::serving($this->given->with($sources));
    }

    /** True when the model would be offered no skill. */
    public function isEmpty(): bool
    {
        return $this->tool()->native->isEmpty();
    }

    #[Override]
    public function description(): string
    {
        return $this->tool()->native->description();
    }

    /** @return array<string, Type> */
    #[Override]
    public function schema(JsonSchema $schema): array
    {
        return $this->tool()->schema($schema);
    }

    #[Override]
    public function handle(Request $request): string
    {
        $tool = $this->tool();

        return $tool->deliver($tool->native->call($request->all()));
    }

    /** @return array{sources: SourceList} */
    public function __serialize(): array
    {
        return ['sources' => $this->given];
    }

    /** @param array{sources: SourceList} $data */
    public function __unserialize(array $data): void
    {
        $this->given = $data['sources'];
    }

    private function tool(): SkillTool
    {
        if ($this->servesOnePrompt) {
            return $this->tool ??= new SkillTool(Catalogs::enabled($this->given));
        }

        return RequestState::current()->skillTools[$this] ??= new SkillTool(Catalogs::enabled($this->given));
    }
}
