<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Procedures\ProcedureContext;
use Skillet\Tests\Support\Folder;
use Symfony\Component\Yaml\Yaml;

final class MakeCommandsTest extends TestCase
{
    public function test_a_made_skill_is_valid_whatever_was_typed(): void
    {
        $this->folder->remove('resources');
        $description = 'Use: "x" # y \\ {{ name }} --- für';
        foreach ([
            'RefundPolicy' => 'refund-policy',
            'Order status' => 'order-status',
            'PDFTools' => 'pdf-tools',
            'a_b' => 'a-b',
            '404' => '404',
            'null' => 'null',
        ] as $typed => $name) {
            $this->console('make:skill', ['name' => (string) $typed, '--description' => "{$description}\n"]);
            $frontmatter = explode("---\n", file_get_contents(resource_path("skills/{$name}/SKILL.md")))[1];

            self::assertSame(['name' => $name, 'description' => $description], Yaml::parse($frontmatter));
        }
        $this->console('make:skill', ['name' => 'plain']);

        self::assertStringContainsString('7 skills loaded: no problems', $this->console('skills:validate', [
            '--strict' => true,
        ]));
    }

    public function test_a_made_skill_has_triggers_that_the_model_is_not_shown(): void
    {
        $this->console('make:skill', ['name' => 'GiftCards']);

        self::assertStringContainsString('2 of 2 cases passed', $this->console('skills:eval', ['--offline' => true]));
        self::assertStringNotContainsString('triggers', $this->console('skills:show', ['name' => 'gift-cards']));
    }

    public function test_it_passes_over_patterns_packages_and_folders_outside_the_config(): void
    {
        $this->folder->write(['vendor/acme/billing/skills/.keep' => '']);
        config(['skills.paths' => [
            base_path('modules/*/skills'),
            base_path('vendor/acme/billing/skills'),
            base_path('own'),
        ]]);
        $this->console('make:skill', ['name' => 'mine']);
        Skills::sourcesUsing(static fn() => [base_path('locked'), base_path('own')]);
        $this->console('make:skill', ['name' => 'yours']);

        self::assertSame(['mine', 'yours'], array_map(basename(...), glob(base_path('own/*'))));
    }

    public function test_it_never_overwrites_shadows_or_leaves_the_folder(): void
    {
        $this->skills([
            'draft/notes.md' => 'Mine.',
            'folder/SKILL.md' => Folder::md("name: taken\ndescription: Taken."),
        ]);
        $cases = [
            'refunds' => 'already exists',
            'draft' => 'already exists',
            'taken' => 'already exists',
            '../up' => 'only letters',
            str_repeat('a', 65) => 'limit of 64',
        ];
        foreach ($cases as $name => $message) {
            self::assertStringContainsString($message, $this->console('make:skill', ['name' => $name], status: 1));
        }

        self::assertSame(['refunds', 'shipping', 'taken'], Skills::catalog()->names());
        self::assertStringContainsString('the policy', Skills::catalog()->get('refunds')->instructions);
    }

    public function test_the_config_and_the_stubs_can_be_published(): void
    {
        $this->console('vendor:publish', ['--tag' => ['skills-config', 'skills-stubs']]);
        file_put_contents(base_path('stubs/skill.stub'), 'House style.', FILE_APPEND);
        $this->console('make:skill', ['name' => 'styled']);

        self::assertSame(config('skills'), require config_path('skills.php'));
        self::assertStringEndsWith('House style.', Skills::catalog()->get('styled')->instructions);
    }

    public function test_a_made_procedure_runs(): void
    {
        $this->console('make:procedure', ['name' => 'Billing/SendInvoice']);
        require app_path('Ai/Procedures/Billing/SendInvoice.php');
        Skills::procedures(['App\Ai\Procedures\Billing\SendInvoice']);
        Skills::fake(['Sent.']);

        self::assertSame('Sent.', Skills::procedure('send-invoice')->run(new ProcedureContext())->content);
        foreach (['Billing/SendInvoice', '../Up', "A'B", 'Billing/List', 'Procedure'] as $name) {
            self::assertStringContainsString($name, $this->console('make:procedure', ['name' => $name], status: 1));
        }
    }
}
