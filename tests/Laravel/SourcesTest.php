<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Database\Eloquent\Model;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Schema;
use InvalidArgumentException;
use Laravel\Ai\Skills\Skill as AiSkill;
use Skillet\Laravel\Facades\Skills;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\SkillRow;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;
use Skillet\Tests\Support\Rendered;

final class SourcesTest extends TestCase
{
    private const string MARKDOWN = "---\ndescription: From a row.\n---\nRow body.";

    public function test_null_is_the_configured_folders_and_an_empty_list_is_no_skills(): void
    {
        self::assertSame(['refunds', 'shipping'], Skills::catalog()->names());
        foreach ([[], collect(), [static fn() => []], [static fn() => null], [[], null]] as $none) {
            self::assertSame([], Skills::catalog($none)->names());
        }
    }

    public function test_every_kind_of_source_counts_and_the_first_of_a_name_wins(): void
    {
        $catalog = Skills::catalog([
            new Skill('shipping', 'Inline.', 'Body.'),
            str('resources/skills'),
            new AiSkill('theirs', str('From laravel/ai.'), 'Body.', ['a.md' => 'A']),
            ['name' => 'row', 'markdown' => self::MARKDOWN],
            static fn() => ['name' => 'single', 'markdown' => self::MARKDOWN],
            static fn() => collect(['name' => new Skill('name', 'Keyed.', 'Body.')])->all(),
            static function () {
                yield 0 => new Skill('one', 'One.', 'Body.');
                yield 0 => static fn() => new Skill('two', 'Two.', 'Body.');
            },
        ]);

        self::assertSame(['name', 'one', 'refunds', 'row', 'shipping', 'single', 'theirs', 'two'], $catalog->names());
        self::assertSame('Inline.', $catalog->get('shipping')->description);
        self::assertSame('A', $catalog->get('theirs')->read('a.md'));
    }

    public function test_database_rows_load_from_eloquent_and_from_the_query_builder(): void
    {
        Schema::create('skills', static function ($table) {
            $table->id();
            $table->string('name');
            $table->text('markdown')->nullable();
            $table->json('files')->nullable();
        });
        SkillRow::create(['name' => 'good', 'markdown' => self::MARKDOWN, 'files' => '{"a.md": "A"}']);
        SkillRow::create(['name' => 'bare', 'markdown' => self::MARKDOWN]);
        SkillRow::create(['name' => 'empty']);

        foreach ([
            SkillRow::all(),
            SkillRow::cursor(),
            DB::table('skills')->get(),
            DB::table('skills')->get()->map(static fn($row) => collect((array) $row)),
        ] as $rows) {
            $catalog = Skills::catalog([static fn() => $rows]);
            self::assertSame(['bare', 'good'], $catalog->names());
            self::assertSame('A', $catalog->get('good')->read('a.md'));
        }

        Model::preventAccessingMissingAttributes();
        try {
            self::assertCount(2, Skills::catalog(SkillRow::all(['name', 'markdown'])));
        } finally {
            Model::preventAccessingMissingAttributes(false);
        }
    }

    public function test_a_bad_record_harms_no_other_and_is_never_taken_for_a_folder(): void
    {
        $undecryptable = (new SkillRow(['name' => 'locked', 'markdown' => 'x']))->mergeCasts([
            'markdown' => 'encrypted',
        ]);
        $catalog = Skills::catalog([
            ['title' => resource_path('skills')],
            static fn() => ['name' => resource_path('skills'), 'markdown' => null],
            new AiSkill('bytes', "\xFF", 'Body.'),
            new AiSkill(' ', 'Fine.', 'Body.'),
            $undecryptable,
            ['name' => 'files', 'markdown' => self::MARKDOWN, 'files' => '{broken'],
            ['name' => 'good', 'markdown' => self::MARKDOWN],
        ]);

        self::assertSame(['good'], $catalog->names());
        self::assertCount(6, $catalog->diagnostics());
    }

    public function test_one_tenants_skills_never_reach_another(): void
    {
        $tenant = static fn($text) => Skills::catalog([[
            'name' => 'policy',
            'markdown' => Folder::md("description: {$text}", $text),
        ]]);

        self::assertSame(['first', 'other'], [
            $tenant('first')->get('policy')->instructions,
            $tenant('other')->get('policy')->instructions,
        ]);
    }

    public function test_a_view_is_rendered_only_when_loaded(): void
    {
        $this->folder->write(['resources/views/greet.blade.php' => 'Hello {{ $who }}.']);
        $who = new Rendered('Ada');
        $catalog = Skills::catalog([new AiSkill('greet', 'Greets.', view('greet', ['who' => $who]))]);

        self::assertSame(0, $who->times);
        self::assertSame('Hello Ada.', $catalog->get('greet')->instructions);
    }

    public function test_the_config_applies_even_as_strings_from_env(): void
    {
        $outside = new Folder(['SKILL.md' => Folder::md('description: Outside.')]);
        $this->skills([
            'team/deep/SKILL.md' => Folder::md('description: Deep.'),
            'linked' => ['link' => $outside->path],
            '404/SKILL.md' => Folder::md('description: Digits.'),
        ]);
        config(['skills.follow_links' => 'true']);
        self::assertSame(['404', 'linked', 'refunds', 'shipping'], Skills::catalog()->names());

        config([
            'skills.depth' => '2',
            'skills.follow_links' => 'off',
            'skills.disabled' => ['shipping', 404],
            'skills.paths' => 'resources/skills',
        ]);
        self::assertSame(['deep', 'refunds'], Skills::catalog()->names());

        config(['skills.depth' => 'deep']);
        self::assertFails(InvalidArgumentException::class, 'skills.depth must be a number', Skills::catalog(...));
    }

    public function test_a_passing_failure_fails_the_prompt_rather_than_shortening_its_catalog(): void
    {
        self::assertMatchesRegularExpression('/^Not all skills could be read\..* unavailable 2$/', Php::run(
            <<<'PHP'
                require $argv[1];
                Skillet\Tests\Support\App::in($argv[2])->make(Illuminate\Contracts\Console\Kernel::class)->bootstrap();
                $catalog = Skillet\Laravel\Facades\Skills::catalog(...);
                $catalog();
                class_exists(Illuminate\Support\Arr::class);
                SkillCatalog::clearCache();
                posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, 64);
                set_error_handler(fn() => true);
                for ($open = []; $file = fopen($argv[1], 'r'); $open[] = $file);
                try {
                    $catalog();
                } catch (SkillException $failure) {
                    echo $failure->getMessage(), ' ', $failure->diagnostic->code;
                }
                $open = [];
                echo ' ', count($catalog());
                PHP,
            [Php::ROOT . '/tests/bootstrap.php', $this->folder],
        ));
    }

    public function test_a_skill_that_was_left_out_is_logged_once_a_process(): void
    {
        $this->skills(['broken/SKILL.md' => Folder::md('name: broken')]);
        for ($request = 0; $request < 3; $request++) {
            Skills::catalog();
            $this->app->forgetScopedInstances();
        }

        self::assertSame(1, substr_count($this->log(), 'description-missing'));
        self::assertStringContainsString('broken/SKILL.md', $this->log());
    }

    public function test_a_path_in_storage_is_never_a_pattern(): void
    {
        $this->folder->write(['storage/tenants/acme/secret/SKILL.md' => Folder::md('description: Theirs.')]);

        self::assertSame(['secret'], Skills::catalog([storage_path('tenants/acme')])->names());
        self::assertSame([], Skills::catalog([storage_path('tenants/*'), 'storage/tenants/[a]cme'])->names());
    }
}
