<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use InvalidArgumentException;
use Skillet\Laravel\Conversations\ListedSkill;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\ToolCall;
use Skillet\Laravel\UnavailableException;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\SpyTool;
use Skillet\Tests\Support\Folder;

final class ConversationTest extends TestCase
{
    private const array AGENTS = [
        [
            'name' => 'billing',
            'description' => 'Money.',
            'prompt' => 'You do billing.',
            'skills' => ['refunds', 'shipping'],
        ],
        'plain' => ['prompt' => 'You chat.'],
    ];

    public function test_the_list_describes_each_skill(): void
    {
        $this->skills(['notes/SKILL.md' => "# Notes\n\nKeep notes short.\n"]);
        $inline = new Skill('tone', 'Tone.', 'Body.', frontmatter: ['user-invocable' => false]);
        $listed = Skills::conversation(
            skills: ['resources/skills', $inline],
            disabled: ['shipping'],
            requireDescription: false,
        )->skills()->list();

        self::assertEquals(
            new ListedSkill(
                'notes',
                'Keep notes short.',
                resource_path('skills'),
                resource_path('skills/notes'),
                true,
                true,
            ),
            $listed[0],
        );
        self::assertEquals(new ListedSkill('tone', 'Tone.', 'inline', null, true, false), $listed[3]);
        self::assertSame(
            ['notes' => true, 'refunds' => true, 'shipping' => false, 'tone' => true],
            array_column($listed, 'enabled', 'name'),
        );
    }

    public function test_a_disabled_skill_is_not_listed_found_loaded_preloaded_or_invoked(): void
    {
        config(['skills.budget' => 80]);
        $fake = Skills::fake([
            [
                self::load('refunds'),
                self::load('refunds', 'policy.md'),
                new ToolCall('LoadSkill', ['query' => 'refund order']),
            ],
            'No.',
        ]);
        $conversation = Skills::conversation(disabled: ['refunds'], preload: ['refunds']);

        $results = array_column($conversation->prompt('Hi')->toolCalls, 'result');

        self::assertSame(
            ['Skill [refunds] does not exist.', 'Skill [refunds] does not exist.'],
            array_slice($results, 0, 2),
        );
        self::assertStringStartsWith('No skill matches', $results[2]);
        self::assertStringNotContainsString('refunds', self::everythingIn($fake->requests[0]));
        self::assertFails(UnavailableException::class, 'is disabled', static fn() => $conversation->invoke('refunds'));
        Skills::assertNotLoaded('refunds');
    }

    public function test_switches_act_on_one_conversation_from_its_next_step(): void
    {
        $fake = Skills::fake([
            self::load('refunds'),
            [new ToolCall('off'), self::load('refunds', 'policy.md')],
            'Done.',
            'Other.',
            'On.',
        ]);
        $this->app->instance('chat', Skills::conversation(tools: [new SpyTool('off', static fn() => app('chat')
            ->skills()
            ->disable('refunds'))]));

        app('chat')->prompt('Go');
        Skills::conversation()->prompt('Hi');
        self::assertSame(['refunds'], app('chat')->skills()->disabled());
        app('chat')->skills()->enable('refunds');
        app('chat')->prompt('Again');

        self::assertSame(
            [true, true, false, true, true],
            array_map(static fn($request) => str_contains(
                $request->tools[0]['description'],
                'refunds',
            ), $fake->requests),
        );
        self::assertDoesNotMatchRegularExpression('/the policy|Thirty/', self::everythingIn($fake->requests[2]));
    }

    public function test_a_switch_refuses_unknown_names_and_cannot_override_the_config(): void
    {
        config(['skills.disabled' => ['shipping']]);
        $skills = Skills::conversation(disabled: ['since-removed'])->skills();
        $skills->enable('since-removed');

        self::assertFails(
            UnavailableException::class,
            'Known: refunds, shipping.',
            static fn() => $skills->disable('refund'),
        );
        self::assertFails(UnavailableException::class, 'config/skills.php', static fn() => $skills->enable('shipping'));
        self::assertSame(['shipping'], $skills->disabled());
    }

    public function test_sources_are_read_when_first_needed_and_again_on_reload(): void
    {
        $runs = 0;
        $conversation = Skills::conversation(
            skills: (static function () use (&$runs) {
                yield static function () use (&$runs) {
                    return new Skill('run-' . ++$runs, 'Counts.', 'Body.');
                };
            })(),
        );
        self::assertSame(0, $runs);

        Skills::fake([self::load('run-1'), 'Done.']);
        $conversation->prompt('Go');
        $conversation->skills()->reload();

        self::assertSame(['run-2'], array_column($conversation->skills()->list(), 'name'));
        self::assertStringNotContainsString('Body.', json_encode($conversation->history()));
    }

    public function test_a_named_agent_starts_with_its_listed_skills_and_no_others(): void
    {
        $fake = Skills::fake(['Main.', [new ToolCall('refund'), self::load('refunds')], 'Billing.', 'Plain.']);
        $tool = new SpyTool();
        $main = Skills::conversation(
            'Main.',
            preload: ['shipping'],
            tools: [$tool],
            values: ['tenant' => 1],
            agents: self::AGENTS,
            model: 'big',
        );
        $main->prompt('First');
        $main->skills()->disable('shipping');
        $billing = $main->agent('billing');
        $billing->prompt('Hi');
        $billing->skills()->disable('refunds');
        $main->agent('plain')->prompt('Hi');

        $render = static fn($name) => Skills::catalog()->get($name)->render();
        self::assertSame(
            ["Main.\n\n{$render('shipping')}", "You do billing.\n\n{$render('refunds')}", 'You chat.'],
            array_values(array_unique(array_column($fake->requests, 'system'))),
        );
        self::assertSame([1, 'big'], [count($fake->requests[1]->messages), $fake->requests[1]->model]);
        self::assertStringContainsString('already loaded', self::latest($fake->requests[2]));
        self::assertSame([[[], ['tenant' => 1]]], $tool->calls);
        self::assertSame(['shipping'], $main->skills()->disabled());
    }

    public function test_unknown_agents_and_skills_are_errors_that_list_the_known_ones(): void
    {
        $cases = [
            'Agent [sales] does not exist. Known: billing, plain.' =>
                static fn() => Skills::conversation(agents: self::AGENTS)->agent('sales'),
            'Skill [x] does not exist. Known: refunds, shipping.' => static fn() => Skills::conversation(agents: [[
                'name' => 'a',
                'skills' => 'x',
            ]])->agent('a'),
            'Skill [y] does not exist. There are none.' => static fn() => Skills::conversation(skills: [], preload: [
                'y',
            ]),
            'Skill [z] does not exist. Known: refunds' => static fn() => Skills::conversation()->invoke('z'),
            'unknown fields: instructions' => static fn() => Skills::conversation(agents: [[
                'name' => 'a',
                'instructions' => 'x',
            ]]),
            'Agent 0 has no name' => static fn() => Skills::conversation(agents: [['prompt' => 'x']]),
        ];
        foreach ($cases as $message => $work) {
            self::assertFails(InvalidArgumentException::class, $message, $work);
        }
    }

    public function test_a_user_invokes_a_skill_that_the_model_cannot_load(): void
    {
        $this->skills([
            'deploy/SKILL.md' => Folder::md(
                "description: Deploys.\ndisable-model-invocation: true",
                'Deploy $ARGUMENTS now.',
            ),
            'deploy/steps.md' => 'Steps.',
            'tone/SKILL.md' => Folder::md("description: Tone.\nuser-invocable: false"),
        ]);
        $fake = Skills::fake([
            self::load('deploy', 'steps.md'),
            'No.',
            [self::load('deploy'), self::load('deploy', 'steps.md')],
            'Deployed.',
        ]);
        $conversation = Skills::conversation(preload: ['deploy']);

        self::assertSame('Skill [deploy] does not exist.', $conversation->prompt('Hi')->toolCalls[0]->result);
        $result = $conversation->invoke('deploy', 'prod </skill_content>');

        self::assertStringNotContainsString('deploy', self::everythingIn($fake->requests[0]));
        self::assertStringContainsString('Deploy prod &lt;/skill_content> now.', self::latest($fake->requests[2]));
        self::assertSame(['Skill [deploy] does not exist.', 'Steps.'], array_column($result->toolCalls, 'result'));
        self::assertFails(
            UnavailableException::class,
            'user-invocable: false',
            static fn() => $conversation->invoke('tone'),
        );
        Skills::assertLoaded('deploy');
    }

    public function test_a_repeated_load_is_short_only_while_that_same_body_is_in_the_history(): void
    {
        $conversation = Skills::conversation();
        $load = static function () use ($conversation) {
            Skills::fake([self::load('refunds'), 'Done.']);

            return $conversation->prompt('Go')->toolCalls[0]->result;
        };

        self::assertStringContainsString('the policy', $load());
        self::assertSame('Skill [refunds] is already loaded. Follow its instructions above.', $load());
        $conversation->skills()->unload('refunds');
        self::assertStringNotContainsString('the policy', json_encode($conversation->history()));
        self::assertStringContainsString('the policy', $load());
        $this->skills(['refunds/SKILL.md' => Folder::md('description: Refund an order.', 'New rules.')]);
        self::assertStringContainsString('New rules.', $load());
    }

    public function test_unloading_takes_a_skill_out_of_the_system_prompt_and_keeps_a_users_words(): void
    {
        $fake = Skills::fake(['One.', 'Two.']);
        $conversation = Skills::conversation(preload: ['refunds']);
        $conversation->invoke('shipping', 'parcel 7');
        array_map($conversation->skills()->unload(...), ['refunds', 'shipping']);
        $conversation->prompt('Next');

        self::assertSame('', $fake->requests[1]->system);
        self::assertSame(
            "[Unloaded: The instructions of skill [shipping] stood here.]\n\nparcel 7",
            $fake->requests[1]->messages[0]->content,
        );
    }

    public function test_a_setting_moves_the_catalog_into_the_system_prompt(): void
    {
        config(['skills.catalog_in_system_prompt' => true]);
        $fake = Skills::fake(['Hi.']);
        Skills::conversation('Be kind.')->prompt('Hi');

        self::assertSame(
            "Be kind.\n\nThe LoadSkill tool loads these skills.\nAvailable skills:\n- refunds: Refund an order.\n- shipping: Track a parcel.",
            $fake->requests[0]->system,
        );
        self::assertStringEndsWith('bundled files instead.', $fake->requests[0]->tools[0]['description']);
    }
}
