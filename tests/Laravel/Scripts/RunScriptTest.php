<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Scripts;

use InvalidArgumentException;
use Laravel\Ai\Tools\Request;
use Skillet\Laravel\Ai\RunScript as AiRunScript;
use Skillet\Laravel\Conversation;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Procedures\ProcedureContext;
use Skillet\Laravel\Procedures\RunSkill;
use Skillet\Laravel\Scripts\Files\TempRoot;
use Skillet\Laravel\Scripts\RunScript;
use Skillet\Laravel\Scripts\Workspace;
use Skillet\Laravel\ToolCall;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Support\Folder;

final class RunScriptTest extends TestCase
{
    /** Prints every word that its workspace has been given. */
    private const string NOTE = 'printf "%s;" "$@" >>notes; cat notes';

    protected function setUp(): void
    {
        parent::setUp();
        $this->skills([
            'refunds/scripts/note.sh' => self::NOTE,
            'shipping/scripts/note.sh' => self::NOTE,
            'quiet/scripts/note.sh' => self::NOTE,
            'quiet/SKILL.md' => Folder::md("description: Quiet.\ndisable-model-invocation: true"),
        ]);
    }

    private static function note(string $word, string $skill = 'refunds', string $path = 'scripts/note.sh'): ToolCall
    {
        return new ToolCall('RunScript', ['name' => $skill, 'path' => $path, 'args' => [$word]]);
    }

    /** What the model is told of its last call. */
    private static function told(Conversation $conversation, ToolCall ...$calls): string
    {
        Skills::fake([...$calls, self::latest(...)]);

        return $conversation->prompt('Go.')->content;
    }

    private static function stdout(string $reply): string
    {
        return json_decode($reply, associative: true)['stdout'] ?? $reply;
    }

    private static function ask(AiRunScript $tool, string $word, string $skill = 'refunds'): string
    {
        return self::stdout($tool->handle(new Request(self::note($word, $skill)->arguments)));
    }

    private static function toolOf(Agent $agent): AiRunScript
    {
        return collect($agent->toolsForPrompt())->whereInstanceOf(AiRunScript::class)->sole();
    }

    public function test_nothing_runs_by_default(): void
    {
        self::assertStringContainsString('Tool [RunScript] does not exist', self::told(
            Skills::conversation(),
            self::note('a'),
        ));
    }

    public function test_the_model_gets_the_status_both_streams_and_what_changed(): void
    {
        $this->skills(['refunds/all.sh' => 'printf "out\xff"; seq 99999 >&2; rm old; ln -s / link; touch new; exit 3']);
        $tool = new RunScript(['refunds'], (new Workspace())->put('old', '')->put('same', ''));

        $told = json_decode(
            self::told(Skills::conversation(tools: [$tool]), self::note('', path: 'all.sh')),
            associative: true,
        );

        self::assertMatchesRegularExpression('/^1\n.*\[Cut here.*\n99999\n$/s', $told['stderr']);
        self::assertSame(
            [
                'exit_code' => 3,
                'stdout' => "out\u{fffd}",
                'files_changed' => ['new'],
                'files_deleted' => ['old'],
                'not_kept' => ['link'],
            ],
            array_diff_key($told, ['stderr' => true]),
        );
    }

    public function test_the_model_is_told_of_a_timeout_and_of_only_so_many_files(): void
    {
        self::limit(['timeout' => 1]);
        $this->skills(['refunds/slow.sh' => 'touch {1..150}; sleep 5']);

        $told = self::told(Skills::conversation(tools: [new RunScript(['refunds'])]), self::note('', path: 'slow.sh'));

        self::assertStringEndsWith('"(and 50 more)"],"stopped":"It timed out after 1 seconds."}', $told);
    }

    public function test_a_script_is_found_as_load_skill_finds_a_file(): void
    {
        $conversation = Skills::conversation(tools: [new RunScript(['refunds', 'shipping'])]);

        foreach ([
            ['Refunds', '{baseDir}/scripts/note.sh'],
            ['refunds', '../shipping/scripts/note.sh'],
        ] as [$name, $path]) {
            self::assertMatchesRegularExpression('~scripts/note\.sh.*"stdout":"a;"~s', self::told($conversation, self::note(
                'a',
                $name,
                $path,
            )));
        }
    }

    public function test_only_listed_skills_run_and_a_refusal_says_why(): void
    {
        $workspace = new Workspace();
        $conversation = Skills::conversation(tools: [new RunScript(['refunds', 'quiet', 'missing'], $workspace)]);
        $refusals = [
            'Only these skills may run scripts: refunds.' => [self::note('a', 'shipping'), self::note('a', 'quiet')],
            'No script ran.' => [
                self::note('a', path: '../shipping/scripts/note.sh'),
                self::note('a', path: 'SKILL.md'),
            ],
            'has no interpreter' => [self::note('a', path: 'policy.md')],
            'NUL' => [self::note("a\0")],
        ];

        foreach ($refusals as $reason => $calls) {
            foreach ($calls as $call) {
                self::assertStringContainsString($reason, self::told($conversation, $call));
            }
        }
        self::assertSame([], $workspace->files());
    }

    public function test_a_skill_runs_only_while_it_is_enabled(): void
    {
        $object = new Skill('inline', 'Inline.', 'Body.', ['scripts/note.sh' => self::NOTE]);
        $conversation = Skills::conversation(tools: [new RunScript(['refunds', $object])]);
        self::assertSame('a;', self::stdout(self::told($conversation, self::note('a', 'inline'))));

        config(['skills.disabled' => ['inline']]);
        self::assertStringStartsWith('No script ran.', self::told($conversation, self::note('a', 'inline')));

        $conversation->skills()->disable('refunds');
        self::assertSame('No script ran. No skill may run scripts now.', self::told($conversation, self::note('a')));
    }

    public function test_a_name_is_the_conversations_own_skill(): void
    {
        $own = new Skill('refunds', 'Ours.', 'Body.', ['scripts/note.sh' => 'printf ours']);
        $conversation = Skills::conversation(skills: [$own], tools: [new RunScript(['refunds', 'shipping'])]);

        self::assertSame('ours', self::stdout(self::told($conversation, self::note('a'))));
        self::assertStringStartsWith('No script ran.', self::told($conversation, self::note('a', 'shipping')));
    }

    public function test_a_hidden_skill_runs_once_it_is_invoked_or_is_the_procedure(): void
    {
        $tool = new RunScript(['quiet']);
        $conversation = Skills::conversation(tools: [$tool]);
        Skills::fake([self::note('a', 'quiet'), self::latest(...)]);
        self::assertSame('a;', self::stdout($conversation->invoke('quiet')->content));

        Skills::fake([self::note('a', 'quiet'), self::note('b', 'quiet'), self::latest(...)]);
        self::assertSame(
            'a;b;',
            self::stdout(Skills::procedure('quiet', [$tool])->run(new ProcedureContext())->content),
        );
    }

    public function test_a_registered_tool_has_a_workspace_for_each_prompt_or_takes_the_runs(): void
    {
        Skills::tools([new RunScript(['refunds'])]);
        $conversation = Skills::conversation(tools: ['RunScript']);
        self::assertSame('a;b;', self::stdout(self::told($conversation, self::note('a'), self::note('b'))));
        self::assertSame('c;', self::stdout(self::told($conversation, self::note('c'))));

        $workspace = (new Workspace())->put('notes', 'given;');
        self::told(Skills::conversation(tools: ['RunScript'], values: ['workspace' => $workspace]), self::note('d'));
        self::assertSame('given;d;', $workspace->get('notes'));
        self::assertSame('e;', self::stdout(self::told($conversation, self::note('e'))));
    }

    public function test_a_registered_tool_may_not_hold_a_workspace(): void
    {
        foreach ([
            new RunScript(['refunds'], new Workspace()),
            new AiRunScript(['refunds'], new Workspace()),
        ] as $tool) {
            Skills::tools([$tool]);

            self::assertFails(
                InvalidArgumentException::class,
                'every tenant',
                static fn() => self::told(Skills::conversation(tools: [$tool]), self::note('a')),
            );
        }
    }

    public function test_a_procedure_shares_the_workspace_of_the_prompt_that_runs_it(): void
    {
        $tool = new RunScript(['refunds']);
        $conversation = Skills::conversation(tools: [$tool, new RunSkill([Skills::procedure('refunds', [$tool])])]);
        Skills::fake([
            self::note('a'),
            new ToolCall('RunSkill', ['name' => 'refunds']),
            self::note('b'),
            'Done.',
            self::note('c'),
            self::latest(...),
        ]);

        self::assertSame('a;b;c;', self::stdout($conversation->prompt('Go.')->content));
    }

    public function test_a_workspace_waits_for_an_approval_and_then_goes(): void
    {
        $restore = static fn(array $history): Conversation => Skills::conversation(tools: [(new RunScript([
            'refunds',
        ]))->requireApproval()], history: $history);
        $approve = static fn(Conversation $conversation) => $conversation->resume([
            $conversation->pending()[0]->id => true,
        ]);
        $secret = bin2hex(random_bytes(8));

        $history = json_decode(
            self::inFork(static function () use ($restore, $approve, $secret): string {
                Skills::fake([self::note($secret), self::note('b')]);
                $conversation = $restore([]);
                self::assertSame(FinishReason::Approval, $conversation->prompt('Go.')->finishReason);
                $approve($conversation);

                return json_encode($conversation->history());
            }),
            associative: true,
            flags: JSON_THROW_ON_ERROR,
        );
        self::assertSame(
            'c;',
            self::stdout(self::told(Skills::conversation(tools: [new RunScript(['refunds'])]), self::note('c'))),
        );
        Skills::fake([self::latest(...)]);

        self::assertSame("{$secret};b;", self::stdout($approve($restore($history))->content));
        self::assertNotContains("{$secret};b;", array_map(file_get_contents(...), glob(TempRoot::path() . '/*/notes')));
    }

    public function test_an_agent_finds_names_in_its_own_skills_and_each_prompt_has_a_workspace(): void
    {
        $own = new Skill('own', 'Own.', 'Body.', ['scripts/note.sh' => self::NOTE]);
        $agent = new Agent([$own], [new AiRunScript(['own', 'refunds'])]);
        [$first, $second] = [self::toolOf($agent), self::toolOf($agent)];

        self::assertStringEndsWith('Only these skills may run scripts: own.', $first->description());
        self::assertSame(['a;', 'b;', 'a;c;'], [
            self::ask($first, 'a', 'own'),
            self::ask($second, 'b', 'own'),
            self::ask($first, 'c', 'own'),
        ]);
    }

    public function test_an_agent_gets_steps_for_its_scripts(): void
    {
        $agent = new Agent([resource_path('skills')], [new AiRunScript(['refunds'])]);

        // laravel/ai's 3 for two tools, 3 for skills and 3 for scripts.
        self::assertSame(9, $agent->begin($agent->toolsForPrompt()));
    }

    public function test_without_the_trait_a_kept_tool_forgets_at_each_prompt_and_request(): void
    {
        $tool = new AiRunScript(['refunds']);
        self::assertSame(['a;', 'a;b;'], [self::ask($tool, 'a'), self::ask($tool, 'b')]);

        (new Agent())->begin([]);
        self::assertSame('c;', self::ask($tool, 'c'));

        $this->app->forgetScopedInstances();
        self::assertSame('d;', self::ask($tool, 'd'));
    }

    public function test_a_queued_agent_takes_its_files_and_its_need_of_approval_along(): void
    {
        $tool = new AiRunScript(['refunds'], (new Workspace())->put('notes', 'upload;'));
        $request = new Request([]);
        self::assertNull($tool->shouldRequestApproval($request));
        $payload = serialize(new Agent([resource_path('skills')], [$tool->requireApproval('It runs code.')]));
        unset($tool);

        $inWorker = self::toolOf(unserialize($payload));

        self::assertNotNull($inWorker->shouldRequestApproval($request));
        self::assertSame('upload;a;', self::ask($inWorker, 'a'));
    }

    public function test_the_tool_for_agents_works_in_a_conversation_too(): void
    {
        $conversation = Skills::conversation(tools: [new AiRunScript(['refunds'])]);

        self::assertSame('a;b;', self::stdout(self::told($conversation, self::note('a'), self::note('b'))));
        $conversation->skills()->disable('refunds');
        self::assertStringStartsWith('No script ran.', self::told($conversation, self::note('c')));
    }
}
