<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Support\Arr;
use Skillet\Laravel\Facades\Skills;
use Skillet\Tests\Laravel\Fixtures\SkillRow;
use Skillet\Tests\Laravel\Fixtures\TenantAgent;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

final class CommandsTest extends TestCase
{
    public function test_list_shows_states_costs_and_what_was_left_out(): void
    {
        $this->skills([
            'hidden/SKILL.md' => Folder::md("description: H.\ndisable-model-invocation: true"),
            'broken/SKILL.md' => Folder::md('name: broken'),
        ]);
        $this->folder->write(['more/refunds/SKILL.md' => Folder::md('description: Second.')]);
        config(['skills.disabled' => ['shipping'], 'skills.paths' => ['resources/skills', 'more']]);

        $json = json_decode($this->console('skills:list', ['--json' => true]), associative: true);
        $text = $this->console('skills:list');

        self::assertSame(
            ['hidden' => 'hidden', 'refunds' => 'enabled', 'shipping' => 'disabled'],
            array_column($json['skills'], 'state', 'name'),
        );
        self::assertSame(['description-missing', 'overridden'], array_column($json['diagnostics'], 'code'));
        self::assertSame(
            (int) ceil(strlen(Skills::catalog()->get('refunds')->render()) / 4),
            $json['tokens']['bodies'],
        );
        self::assertMatchesRegularExpression(
            '~refunds +\| resources/skills \| enabled .*broken/SKILL.md.*overridden by resources/skills/refunds.*The catalog~s',
            $text,
        );
    }

    public function test_show_prints_exactly_what_the_model_gets(): void
    {
        $this->skills(['refunds/raw.md' => "<info>a</info> \\< [b]\r\n\tc"]);
        config(['skills.disabled' => ['shipping']]);

        self::assertSame(
            Skills::catalog()->get('refunds')->render() . "\n",
            $this->console('skills:show', ['name' => 'refunds']),
        );
        self::assertSame("<info>a</info> \\< [b]\r\n\tc\n", $this->console('skills:show', [
            'name' => 'refunds',
            'path' => 'raw.md',
        ]));
        self::assertStringEndsWith("skills:\n- refunds: Refund an order.\n", $this->console('skills:show'));
        self::assertStringContainsString('is not bundled', $this->console(
            'skills:show',
            ['name' => 'refunds', 'path' => '../../../.env'],
            status: 1,
        ));
        self::assertStringContainsString('disabled in config', $this->console(
            'skills:show',
            ['name' => 'shipping'],
            status: 1,
        ));
        Skills::assertNotLoaded('refunds');
    }

    public function test_search_ranks_and_leaves_out_what_is_disabled(): void
    {
        self::assertStringContainsString('Track a parcel.', $this->console('skills:search', ['query' => [
            'lost',
            'parcels',
        ]]));
        self::assertSame(
            ['refunds'],
            array_column(
                json_decode($this->console('skills:search', ['query' => ['refunding'], '--json' => true])),
                'name',
            ),
        );
        self::assertStringContainsString('whole number', $this->console(
            'skills:search',
            ['query' => ['a'], '--limit' => 'x'],
            status: 1,
        ));
        config(['skills.disabled' => ['shipping']]);
        self::assertStringContainsString('No skill matches', $this->console('skills:search', ['query' => ['parcel']]));
    }

    public function test_no_text_acts_on_the_terminal_or_on_the_formatter(): void
    {
        $this->skills([
            "a\e[2J<fg=nope>/SKILL.md" => Folder::md('name: "<href=x>b\e[1m\\\\"'
            . "\ndescription: \"parcel \\e]0;t\\a <fg=nope>\""),
            "a\e[2J<fg=nope>/f.md" => "\e[2J\u{9B}2J\rx",
            "c\e[2J\n::error::<fg=nope>\xFF/SKILL.md" => 'None.',
        ]);
        $name = Skills::catalog()->names()[0];
        $outputs = [
            $this->console('skills:list'),
            $this->console('skills:search', ['query' => ['parcel']]),
            $this->console('skills:show', ['name' => $name, 'path' => 'f.md']),
            $this->console('skills:list', ['--json' => true]),
            $this->console('skills:validate', status: 1),
            $this->console('skills:validate', ['--format' => 'github'], status: 1),
            $this->console('make:skill', ['name' => "<fg=nope>\e[2J"], status: 1),
        ];

        self::assertDoesNotMatchRegularExpression('/[^\P{Cc}\n]|^::error::/mu', implode("\n", $outputs));
        self::assertStringContainsString("| {$name} |", $outputs[0]);
        self::assertStringContainsString('[<fg=nope>␛[2J]', $outputs[6]);
    }

    public function test_each_command_takes_an_agent_and_refuses_one_with_an_unbound_model(): void
    {
        $commands = [
            'skills:list' => [],
            'skills:show' => [],
            'skills:search' => ['query' => ['tenant']],
            'skills:validate' => [],
            'skills:ask' => ['prompt' => ['Hi']],
            'make:skill' => ['name' => 'new'],
        ];
        foreach ($commands as $command => $arguments) {
            self::assertStringContainsString('SkillRow], and none is bound', $this->console(
                $command,
                [...$arguments, '--agent' => TenantAgent::class],
                status: 1,
            ));
        }

        $this->app->bind(SkillRow::class, static fn() => new SkillRow(['name' => 'acme']));
        foreach (array_slice($commands, 0, 3) as $command => $arguments) {
            self::assertStringContainsString('for-acme', $this->console($command, [
                ...$arguments,
                '--agent' => strtr(TenantAgent::class, '\\', '/'),
            ]));
        }
        self::assertStringContainsString('There is no class [Nope]', $this->console(
            'skills:list',
            ['--agent' => 'Nope'],
            status: 1,
        ));
        self::assertStringContainsString('no skills() method', $this->console(
            'skills:list',
            ['--agent' => 'stdClass'],
            status: 1,
        ));
    }

    public function test_a_setting_out_of_range_is_a_message(): void
    {
        config(['skills.depth' => 7]);

        self::assertMatchesRegularExpression('/ERROR.*depth.*6/', $this->console('skills:list', status: 1));
    }

    public function test_about_has_a_section(): void
    {
        $about = json_decode($this->console('about', ['--json' => true]), associative: true);

        self::assertSame(
            [
                'extension' => phpversion('skillet'),
                'folders' => 'resources/skills',
                'skills' => '2',
                'model' => 'not configured',
            ],
            Arr::except($about['skillet'], ['cache', 'scripts']),
        );
    }

    public function test_about_says_when_the_skills_outgrow_the_cache(): void
    {
        $this->manySkills(500);
        $about = fn(string $size) => $this->artisanAlone(['about', '--only=skillet'], ['skillet.cache_size' => $size]);

        self::assertMatchesRegularExpression('/Cache \.+ [\d.]+ MiB of 64.0 MiB/', $about('64M'));
        self::assertStringContainsString('raise skillet.cache_size', $about('100K'));
        self::assertStringContainsString('off, since', $about('0'));
    }

    public function test_ten_thousand_skills_fit_the_default_memory_limit(): void
    {
        $this->manySkills(10_000);
        $run = fn(string ...$arguments) => $this->artisanAlone($arguments, ['memory_limit' => '128M']);

        self::assertStringContainsString('10,002 skills loaded: 0 errors, 60,000 warnings', $run('skills:validate'));
        self::assertSame(60_000, substr_count($run('skills:validate', '--format=json'), '"file-missing"'));
        self::assertSame(60_000, substr_count($run('skills:validate', '--format=github'), '::warning'));
        self::assertSame(10_002, substr_count($run('skills:list'), 'enabled'));
        self::assertSame(10_002, substr_count($run('skills:list', '--json'), '"enabled"'));
    }

    /** Each has six broken links. */
    private function manySkills(int $count): void
    {
        $links = implode(' ', array_map(static fn($n) => "[a](references/missing-{$n}.md)", range(1, 6)));
        $description = str_repeat('Use it for a task. ', 50);
        for ($n = 0; $n < $count; $n++) {
            $this->skills(["s{$n}/SKILL.md" => Folder::md("name: s{$n}\ndescription: {$n} {$description}", $links)]);
        }
        Folder::settle();
    }

    private function artisanAlone(array $arguments, array $ini): string
    {
        return Php::run(
            'require $argv[1]; exit(Skillet\Tests\Support\App::in($argv[2])->handleCommand(new Symfony\Component\Console\Input\ArgvInput(array_slice($argv, 2))));',
            [Php::ROOT . '/tests/bootstrap.php', $this->folder, ...$arguments],
            $ini,
        );
    }
}
