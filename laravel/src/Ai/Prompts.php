<?php

declare(strict_types=1);

namespace Skillet\Laravel\Ai;

use Error;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\Laravel\Scripts\RunScript as ScriptTool;
use Skillet\Laravel\Sources\AgentTools;
use Skillet\Laravel\Sources\Loaders;
use Skillet\Laravel\Support\Extension;
use WeakMap;

/** The laravel/ai prompts of one request or job: which tools each gets, and how many steps. */
final class Prompts
{
    /** @var WeakMap<LoadSkill, SkillTool> What each tool that an app keeps for many prompts serves in this one. */
    public WeakMap $skillTools;

    /** @var WeakMap<RunScript, ScriptTool> The same, each with this prompt's workspace. */
    public WeakMap $scriptTools;

    /** @var WeakMap<object, int> By agent, since laravel/ai's call of maxSteps() does not say for which prompt. */
    private WeakMap $steps;

    /** @var WeakMap<object, true> Agents whose loader was left out as empty. laravel/ai would have counted it. */
    private WeakMap $lostLoader;

    public function __construct()
    {
        $this->skillTools = new WeakMap();
        $this->scriptTools = new WeakMap();
        $this->steps = new WeakMap();
        $this->lostLoader = new WeakMap();
    }

    /** @return list<mixed>|null The tools of a new prompt. Null leaves them to laravel/ai. */
    public function tools(object $agent, bool $faked): ?array
    {
        if (Extension::fallsBack()) {
            return Fallback::tools($agent);
        }
        $tools = self::gather($agent);
        // Until begin() says which of the agent's open streams runs, none may get less than its due.
        $this->steps[$agent] = max($this->steps[$agent] ?? 0, StepLimit::implicit($agent, $tools));

        $first = Loaders::among($tools)[0] ?? null;
        $tools = Loaders::replace(
            $tools,
            RunScript::class,
            static fn(RunScript $tool): RunScript => $tool->forOnePrompt(
                $first === null ? null : Loaders::sourcesOf($first),
            ),
        );

        return Loaders::replace($tools, LoadSkill::class, function (LoadSkill $loader) use (
            $agent,
            $faked,
        ): ?LoadSkill {
            $served = $loader->forOnePrompt($faked);
            if ($served === null) {
                $this->lostLoader[$agent] = true;
            }

            return $served;
        });
    }

    /** On PromptingAgent and StreamingAgent, which laravel/ai dispatches just before it asks for maxSteps(). */
    public function begin(?object $event): void
    {
        $this->skillTools = new WeakMap();
        $this->scriptTools = new WeakMap();
        $agent = data_get($event, 'prompt.agent');
        if (!is_object($agent) || !in_array(Promptable::class, class_uses_recursive($agent), strict: true)) {
            return;
        }
        /** @var array<mixed>|null $tools */
        $tools = data_get($event, 'prompt.tools');
        if (!Extension::fallsBack()) {
            Seams::ensureServed($agent, $tools);
        }
        if ($tools === null) {
            unset($this->steps[$agent]);

            return;
        }
        $lost = $this->lostLoader->offsetExists($agent) && Loaders::among($tools) === [];
        $this->steps[$agent] = StepLimit::implicit($agent, $lost ? [...$tools, new LoadSkill([])] : $tools);
    }

    public function steps(object $agent): int
    {
        return $this->steps[$agent] ?? StepLimit::implicit($agent, AgentTools::of($agent));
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
