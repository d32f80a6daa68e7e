<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use RuntimeException;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Laravel\Fixtures\RefundOrder;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Rendered;

final class ValidateCommandTest extends TestCase
{
    private function codes(array $paths, int $status): array
    {
        return array_column(
            json_decode($this->console(
                'skills:validate',
                ['paths' => $paths, '--format' => 'json'],
                $status,
            ))->diagnostics,
            'code',
        );
    }

    public function test_errors_fail_and_warnings_fail_only_when_strict(): void
    {
        self::assertStringContainsString('2 skills loaded: no problems', $this->console('skills:validate', [
            '--strict' => true,
        ]));

        $this->folder->remove('resources/skills/refunds/policy.md');
        self::assertMatchesRegularExpression(
            '~warning resources/skills/refunds/SKILL.md:5 file-missing\n.*policy.md.*\n.*Put the file~',
            $this->console('skills:validate'),
        );
        $this->console('skills:validate', ['--strict' => true], status: 1);

        $this->skills(['broken/SKILL.md' => Folder::md('name: broken')]);
        self::assertStringContainsString('1 error, 1 warning', $this->console('skills:validate', status: 1));
    }

    public function test_ignored_codes_are_neither_shown_nor_counted(): void
    {
        $this->folder->remove('resources/skills/refunds/policy.md');
        $this->skills(['broken/SKILL.md' => Folder::md('name: broken')]);

        self::assertStringContainsString('1 error, 0 warnings', $this->console(
            'skills:validate --ignore=file-missing',
            status: 1,
        ));
        foreach ([
            '--ignore=file-missing --ignore=description-missing',
            '--ignore=file-missing,description-missing',
        ] as $options) {
            self::assertStringContainsString('no problems', $this->console("skills:validate --strict {$options}"));
        }
    }

    public function test_a_disabled_name_that_nothing_has_is_a_warning(): void
    {
        config(['skills.procedures' => [RefundOrder::class], 'skills.disabled' => ['shipping', 'refund-order']]);
        $this->console('skills:validate', ['--strict' => true]);
        $this->console('skills:validate', ['--strict' => true, '--agent' => Agent::class]);

        config(['skills.disabled' => ['shiping']]);
        self::assertSame(['disabled-unknown'], $this->codes([], 0));
        self::assertStringContainsString('[shiping] is disabled', $this->console(
            'skills:validate',
            ['--strict' => true],
            status: 1,
        ));
        self::assertSame([], $this->codes([resource_path('skills')], 0));
    }

    public function test_a_disabled_name_may_be_a_broken_skills_a_packages_an_agents_or_an_unregistered_procedures(): void
    {
        $this->skills(['broken/SKILL.md' => Folder::md('name: broken')]);
        $class = 'Own' . bin2hex(random_bytes(4));
        $this->folder->write([
            'vendor/acme/billing/composer.json' => '{}',
            'vendor/acme/billing/resources/boost/skills/tax/SKILL.md' => Folder::md('description: Tax.'),
            'vendor/acme/bad/composer.json' => '{"extra": {"skills": {"source": ".."}}}',
            'own/tone/SKILL.md' => Folder::md('description: Tone.'),
            'app/Ai/Agents/README.md' => '',
            "app/Ai/Agents/{$class}.php" => "<?php namespace App\\Ai\\Agents; class {$class} { function skills() { return ['own']; } }",
            "app/Ai/Procedures/{$class}.php" => '',
        ]);
        require app_path("Ai/Agents/{$class}.php");
        class_alias(RefundOrder::class, "App\\Ai\\Procedures\\{$class}");
        config(['skills.disabled' => ['broken', 'tax', 'tone', 'refund-order']]);

        self::assertSame(['description-missing'], $this->codes([], 1));
        $this->console('skills:validate', ['--strict' => true, '--agent' => Agent::class]);
    }

    public function test_a_path_is_a_parent_folder_a_skills_folder_or_its_file(): void
    {
        $this->skills([
            'broken/SKILL.md' => Folder::md('name: broken'),
            'odd/SKILL.md' => Folder::md("name: even\ndescription: Odd."),
        ]);
        $root = resource_path('skills');

        self::assertSame(['description-missing', 'name-mismatch'], $this->codes([$root], 1));
        self::assertSame(
            ['description-missing', 'name-mismatch'],
            $this->codes(["{$root}/broken/", "{$root}/odd/SKILL.md", "{$root}/odd"], 1),
        );

        $before = getcwd();
        chdir("{$root}/refunds");
        try {
            self::assertSame([], $this->codes(['.', 'SKILL.md', '../shipping'], 0));
        } finally {
            chdir($before);
        }
    }

    public function test_a_path_without_skills_fails(): void
    {
        self::assertSame(['folder-missing', 'no-skills'], $this->codes([base_path('typo')], 1));
        self::assertSame(['too-deep', 'too-deep', 'no-skills'], $this->codes([resource_path()], 1));
    }

    public function test_a_view_that_throws_is_one_finding_among_the_others(): void
    {
        $this->skills(['broken/SKILL.md' => Folder::md('name: broken')]);
        config(['skills.paths' => [
            'resources/skills',
            new Skill('view', 'A view.', new Rendered(new RuntimeException('No user.'))),
        ]]);

        self::assertSame(['render-failed', 'description-missing'], $this->codes([], 1));
        self::assertMatchesRegularExpression(
            '/view +\| inline +\| unreadable.*No user/s',
            $this->console('skills:list'),
        );
    }

    public function test_the_github_format_annotates_a_line(): void
    {
        $this->skills(['a,b/SKILL.md' => Folder::md("name: 100%\ndescription: Fine.")]);

        self::assertMatchesRegularExpression('~^::error file=\S*resources/skills/a%2Cb/SKILL.md,line=2,title=name-invalid::.*100%25~', $this->console(
            'skills:validate',
            ['--format' => 'github'],
            status: 1,
        ));
        self::assertStringContainsString('text, json or github', $this->console(
            'skills:validate',
            ['--format' => 'xml'],
            status: 1,
        ));
    }
}
