<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Error;
use Laravel\Ai\Contracts\HasSkills;
use Laravel\Ai\Contracts\HasTools;
use Laravel\Ai\Tools\LoadSkill as LaravelAiLoadSkill;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Laravel\Events\Run;
use Skillet\Laravel\Scripts\RunScript as ScriptTool;
use Skillet\Laravel\Sources\AgentTools;
use Skillet\Laravel\Sources\ToolList;
use Skillet\Laravel\Support\Extension;
use WeakMap;

/**
 * The laravel/ai prompts of one request or job: which tools each gets, and how many steps.
 *
 * @mago-expect lint:cyclomatic-complexity Any part of an event may be missing.
 */
final class Prompts
{
    /** @var WeakMap<LoadSkill, SkillTool> What each tool that an app keeps for many prompts serves in this one. */
    public WeakMap $skillTools;

    /** @var WeakMap<RunScript, ScriptTool> The same, each with this prompt's workspace. */
    public WeakMap $scriptTools;

    /** The prompt that began last. */
    public ?Run $run = null;

    /** @var WeakMap<object, StepLimit> By agent. */
    private WeakMap $limits;

    public function __construct()
    {
        $this->skillTools = new WeakMap();
        $this->scriptTools = new WeakMap();
        $this->limits = new WeakMap();
    }

    /** @return list<mixed>|null The tools of a new prompt. Null leaves them to laravel/ai. */
    public function tools(object $agent, bool $faked): ?array
    {
        if (Extension::fallsBack()) {
            return self::withoutExtension($agent);
        }
        $declared = self::gather($agent);
        $tools = ToolList::replace(
            $declared,
            RunScript::class,
            static fn(RunScript $tool): RunScript => $tool->forOnePrompt(AgentTools::sourcesIn($declared)),
        );
        $tools = ToolList::replace(
            $tools,
            LoadSkill::class,
            static fn(LoadSkill $loader): ?LoadSkill => $loader->forOnePrompt($faked),
        );
        ($this->limits[$agent] ??= new StepLimit())->open($agent, $declared, $tools);

        return $tools;
    }

    /** On PromptingAgent and StreamingAgent, which come just before maxSteps(). The event may tell any part, or none. */
    public function begin(?object $event): void
    {
        $this->skillTools = new WeakMap();
        $this->scriptTools = new WeakMap();
        $id = data_get($event, 'invocationId');
        $this->run = is_string($id) ? new Run($id) : null;

        $agent = data_get($event, 'prompt.agent');
        if (!is_object($agent)) {
            return;
        }
        $limit = $this->limits[$agent] ?? null;
        if ($limit === null && !in_array(Promptable::class, class_uses_recursive($agent), strict: true)) {
            return;
        }
        /** @var array<mixed>|null $tools */
        $tools = data_get($event, 'prompt.tools');
        if ($tools !== null || $limit === null) {
            Seams::ensureServed($agent, $tools);
        }
        $limit?->begin($agent, $tools);
        foreach (ToolList::loaders($tools ?? []) as $loader) {
            if ($loader instanceof LoadSkill) {
                $loader->joinRun($this->run);
            }
        }
    }

    public function steps(object $agent): int
    {
        return ($this->limits[$agent] ?? null)?->take($agent) ?? StepLimit::implicit($agent, AgentTools::of($agent));
    }

    /** @return list<mixed>|null What laravel/ai's own resolveAgentTools() gives. */
    private static function withoutExtension(object $agent): ?array
    {
        $withTools = AgentTools::withTools($agent);
        if ($withTools === null) {
            return null;
        }
        $tools = $agent instanceof HasTools ? iterator_to_array($agent->tools(), preserve_keys: false) : [];
        /** @var iterable<mixed> $replaced */
        $replaced = $withTools($agent instanceof HasSkills ? LaravelAiLoadSkill::mergeInto($tools, $agent) : $tools);

        return iterator_to_array($replaced, preserve_keys: false);
    }

    /** @return list<mixed> */
    private static function gather(object $agent): array
    {
        try {
            return AgentTools::of($agent);
        } catch (Error $error) {
            // Without the extension, a skills() that names Skillet\Skill fails before anything could say why.
            if (str_starts_with($error->getMessage(), 'Class "Skillet\\')) {
                Extension::ensure();
            }
            throw $error;
        }
    }
}
