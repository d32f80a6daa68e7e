<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Procedures\ProcedureContext;
use Skillet\Laravel\Procedures\RunSkill;
use Skillet\Laravel\ToolCall;
use Skillet\Laravel\UnavailableException;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\SpyTool;
use Skillet\Tests\Support\Folder;

final class SkillProcedureTest extends TestCase
{
    private static function tenant(array $bodies, array $tools = []): ProcedureContext
    {
        $records = collect($bodies)->map(static fn($markdown, $name) => compact('name', 'markdown'))->values();

        return new ProcedureContext(conversation: Skills::conversation(skills: $records->all(), tools: $tools));
    }

    public function test_a_name_means_the_skill_of_the_conversation_that_it_runs_in(): void
    {
        $fake = Skills::fake(array_fill(0, 5, 'Done.'));
        $refunds = Skills::procedure('refunds');
        $refunds->run(self::tenant(['refunds' => Folder::md('description: Ours.', 'Acme rules.')]));
        $refunds->run(self::tenant(['refunds' => Folder::md('description: Ours.', 'Bolt rules.')]));
        $refunds->run(self::tenant([]));
        $refunds->run(new ProcedureContext());
        Skills::procedure('only-theirs')->run(self::tenant(['only-theirs' => Folder::md(
            'description: Ours.',
            'Own job.',
        )]));

        foreach (['Acme rules.', 'Bolt rules.', 'the policy', 'the policy', 'Own job.'] as $step => $body) {
            self::assertStringContainsString($body, $fake->requests[$step]->system);
        }
    }

    public function test_run_skill_offers_and_runs_the_conversations_own(): void
    {
        $fake = Skills::fake([new ToolCall('RunSkill', ['name' => 'refunds']), 'Inner.', 'Done.']);
        $tool = new RunSkill([Skills::procedure('refunds'), 'own']);
        $skills = [
            'refunds' => Folder::md('description: Ours.', 'Acme rules.'),
            'own' => Folder::md('description: Only ours.'),
        ];
        self::tenant($skills, [$tool])->conversation->prompt('Go');

        self::assertStringEndsWith("- refunds: Ours.\n- own: Only ours.", $fake->requests[0]->tools[1]['description']);
        self::assertStringContainsString('Acme rules.', $fake->requests[1]->system);
    }

    public function test_a_tenants_broken_skill_does_not_become_the_shared_one(): void
    {
        Skills::fake([]);

        self::assertFails(
            UnavailableException::class,
            '[refunds] is there, but cannot be loaded',
            static fn() => Skills::procedure('refunds')->run(self::tenant(['refunds' => "---\nname: [\n"])),
        );
    }

    public function test_run_skill_leaves_a_tenants_broken_skill_out_but_not_a_mistyped_name(): void
    {
        $fake = Skills::fake(['Hello.']);
        $skills = [['name' => 'refunds', 'markdown' => "---\nname: [\n"], resource_path('skills')];
        $prompt = static fn(...$names) => Skills::conversation(skills: $skills, tools: [new RunSkill($names)])->prompt(
            'Hi',
        );
        $prompt('refunds', 'shipping');

        self::assertSame(['shipping'], $fake->requests[0]->tools[1]['parameters']['properties']['name']['enum']);
        foreach (['refnuds', '', str_repeat('x', 300)] as $name) {
            self::assertFails(UnavailableException::class, 'does not exist', static fn() => $prompt($name));
        }
    }

    public function test_a_skill_without_allowed_tools_gets_what_is_granted_but_not_one_that_misspells_it(): void
    {
        $tools = static fn($more) => Skills::procedure(Skill::parse(Folder::md("description: Job.\n{$more}"), 'job'), [
            new SpyTool(),
            new SpyTool('wipe'),
        ])->tools();

        self::assertSame(['refund', 'wipe'], $tools('license: MIT'));
        self::assertNotContains('wipe', [
            ...$tools('allowed_tools: refund'),
            ...$tools('Allowed-Tools: refund'),
            ...$tools('allowedTools: refund'),
        ]);
    }

    public function test_its_arguments_are_filled_by_name_and_position(): void
    {
        $fake = Skills::fake(['Done.']);
        $skill = Skill::parse(
            Folder::md("description: Job.\narguments: [order, why]", '$order|$why|$0|$ARGUMENTS[1]|$1.50|$ARGUMENTS'),
            'job',
        );
        Skills::procedure($skill)->run(new ProcedureContext(['why' => "it's \$order", 'order' => 1042]));

        self::assertStringContainsString(
            "\n1042|it's \$order|1042|it's \$order|\$1.50|{\"why\":\"it's \$order\",\"order\":1042}\n<",
            $fake->requests[0]->system,
        );
    }
}
