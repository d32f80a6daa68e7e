<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Illuminate\Support\Facades\Config;
use Illuminate\Support\Str;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use Laravel\Ai\Tools\Request;
use Override;
use Skillet\Laravel\Catalog\Catalogs;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Laravel\Events\Run;
use Skillet\Laravel\Loop\ChecksOwnArguments;
use Skillet\Laravel\Loop\RunScope;
use Skillet\Laravel\Loop\UsesRun;
use Skillet\Laravel\Sources\SerializedSources;
use Skillet\Laravel\Sources\SkillsTool;
use Skillet\Laravel\Sources\SourceList;

/** It extends laravel/ai's tool so that laravel/ai merges an agent's skills into it, and never adds a second one. */
final class LoadSkill extends LaravelAiLoadSkill implements SkillsTool, UsesRun, ChecksOwnArguments
{
    private SourceList $given;

    /** Set on a copy that serves one prompt, which keeps its catalog through failover and sub-agents. */
    private bool $servesOnePrompt = false;

    private ?SkillTool $tool = null;

    private ?Run $run = null;

    /** @var array{SkillTool, mixed}|null What was built before the prompt began, and the settings of that moment. */
    private ?array $early = null;

    /** @param iterable<mixed>|object|null $sources Null is the default sources. An empty list is no skills. */
    public function __construct(iterable|object|null $sources = null)
    {
        parent::__construct();
        $this->given = SourceList::of($sources);
    }

    /** @internal */
    #[Override]
    public function sourceList(): SourceList
    {
        return $this->given;
    }

    /** @internal */
    #[Override]
    public function serving(SourceList $sources): static
    {
        return new self($sources);
    }

    /** @internal A copy for one prompt, or null if it is known by now to have no skill to offer. */
    public function forOnePrompt(bool $faked): ?self
    {
        $copy = new self($this->given);
        $copy->servesOnePrompt = true;
        // An app may set its tenant when the prompt begins, which is after this. A faked model is shown no catalog.
        if ($faked || $this->given->runsAppCode()) {
            return $copy;
        }
        $tool = new SkillTool(Catalogs::enabled($this->given));
        $copy->early = [$tool, Config::get('skills')];

        return $tool->native->isEmpty() ? null : $copy;
    }

    /** @internal Only a copy for one prompt remembers it. */
    public function joinRun(?Run $run): void
    {
        $this->run = $this->servesOnePrompt ? $run : null;
    }

    /** @internal */
    #[Override]
    public function forRun(RunScope $scope): static
    {
        $copy = new self($this->given);
        $copy->servesOnePrompt = true;
        $copy->run = $scope->run;

        return $copy;
    }

    /** @param iterable<mixed> $sources */
    public function withSkills(iterable $sources): static
    {
        return new self($this->given->with($sources));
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
        $run = $this->run ?? app(Prompts::class)->run ?? new Run((string) Str::uuid7());
        $this->joinRun($run);

        return $tool->deliver($tool->native->call($request->all()), $request->all(), $run);
    }

    /** @return array<string, mixed> */
    public function __serialize(): array
    {
        return SerializedSources::write($this->given);
    }

    /** @param array<mixed> $data */
    public function __unserialize(array $data): void
    {
        $this->__construct(SerializedSources::read($data));
    }

    private function tool(): SkillTool
    {
        $build = fn(): SkillTool => new SkillTool(Catalogs::enabled($this->given));
        if (!$this->servesOnePrompt) {
            return app(Prompts::class)->skillTools[$this] ??= $build();
        }

        return $this->tool ??=
            $this->early !== null && $this->early[1] === Config::get('skills') ? $this->early[0] : $build();
    }
}
