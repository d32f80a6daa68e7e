<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Support\Facades\Storage;
use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Laravel\Evals\JsonLines;
use Skillet\Laravel\Facades\Skills;
use Skillet\Skill;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** Reading eval files, and judging them with the search. */
final class EvalFilesTest extends EvalTestCase
{
    private const array OFFLINE = ['--offline' => true];

    public static function shapes(): iterable
    {
        $triggers = '[{"query": "refund it", "should_trigger": true}, {"query": "my parcel", "should_trigger": false}]';
        yield 'a trigger set' => [$triggers];
        yield 'evals' => [
            '{"skill_name": "refunds", "evals": [{"id": 1, "prompt": "refund it", "files": []}, {"prompt": "my parcel", "should_trigger": false}]}',
        ];
        yield 'questions' => [
            '[{"question": "refund it", "expected_skill": "refunds"}, {"question": "my parcel", "expected_skill": null}]',
        ];
        yield 'test cases' => [
            '{"test_cases": [{"input": "refund it", "should_trigger": "true"}, {"input": "my parcel", "should_trigger": "false"}]}',
        ];
        yield 'two lists' => ['{"should_trigger": ["refund it"], "should_not_trigger": [{"text": "my parcel"}]}'];
        yield 'an absent neighbour' => [
            '[{"prompt": "refund it"}, {"prompt": "my parcel", "should_trigger": false, "expected_skill": "post"}]',
        ];
        yield 'a byte order mark and CRLF' => ["\u{FEFF}" . str_replace(', ', ",\r\n", $triggers)];
        yield "PowerShell's UTF-16" => [mb_convert_encoding("\u{FEFF}{$triggers}", 'UTF-16LE', 'UTF-8')];
    }

    #[DataProvider('shapes')]
    public function test_each_shape_gives_the_same_cases(string $json): void
    {
        $this->skills(['refunds/evals/any name.json' => $json]);
        $report = $this->report(self::OFFLINE);

        self::assertSame(
            ['refund it' => 'hit', 'my parcel' => 'quiet'],
            array_column($report['cases'], 'outcome', 'prompt'),
        );
        self::assertSame([], $report['diagnostics']);
    }

    #[TestWith(["[\n{\"query\": \"a\"},\n]", 3, 'line 3, column 1'])]
    #[TestWith(["[\n{\"query\": \"é\"} {}]", 2, 'line 2, column 16'])]
    #[TestWith(["// Mine\n[]", 1, 'not valid JSON'])]
    #[TestWith(["[\n{\"query\": \"a\nb\"}]", 2, 'not valid JSON'])]
    #[TestWith(["[{\"query\": \"a\"}]\n\n[]", 3, 'not valid JSON'])]
    #[TestWith(['', 1, 'not valid JSON'])]
    #[TestWith(['[]', 1, 'no list of cases'])]
    #[TestWith(['7', 1, 'Case 1 has no text'])]
    #[TestWith(['{"evals": "soon"}', 1, 'no list of cases'])]
    #[TestWith(["{\"evals\": [\n{\"prompt\": \"a\"},\n{\"promt\": \"b\"}]}", 3, 'Case 2 has no text'])]
    #[TestWith(["[\n{\"query\": \" \"}]", 2, 'Case 1 has no text'])]
    #[TestWith(["[\n{\"query\": \"a\", \"should_trigger\": \"maybe\"}]", 2, 'neither true nor false'])]
    #[TestWith(["[\n{\"query\": \"a\", \"should_trigger\": null}]", 2, 'neither true nor false'])]
    #[TestWith(["[\n{\"query\": \"a\", \"expected_skill\": [\"a\"]}]", 2, 'names no skill'])]
    #[TestWith(["[\n{\"query\": \"a\", \"expected_skill\": null, \"should_trigger\": true}]", 2, 'names no skill'])]
    #[TestWith(["[\n{\"query\": \"a\", \"expected_skill\": \"refnds\"}]", 2, '[refnds], which is not in the catalog'])]
    public function test_a_malformed_file_fails_with_its_place_and_the_others_still_run(
        string $json,
        int $line,
        string $cause,
    ): void {
        $this->skills(['refunds/evals/evals.json' => $json]);
        $this->triggers('shipping', ['my parcel' => true]);
        $report = $this->report(self::OFFLINE, status: 1);
        [$found] = $report['diagnostics'];

        self::assertSame([resource_path('skills/refunds/evals/evals.json'), $line], [
            $found['path'],
            $found['line'] ?? 1,
        ]);
        self::assertStringContainsString($cause, $found['cause']);
        self::assertSame(['hit'], array_column($report['cases'], 'outcome'));
    }

    public function test_a_stray_byte_is_placed_on_its_line_or_the_next(): void
    {
        mt_srand(1);
        $json = json_encode(array_fill(0, 9, ['query' => 'a "b" é', 'n' => [-1.5e30, null, []]]), JSON_PRETTY_PRINT);
        for ($round = 0; $round < 300; $round++) {
            $at = mt_rand(0, strlen($json));
            $broken = substr_replace($json, ',:"\\x'[mt_rand(0, 4)], $at, 0);
            $line = 1 + substr_count($json, "\n", 0, $at);
            $last = 1 + substr_count($json, "\n");

            self::assertContains(
                (new JsonLines($broken))->line,
                json_validate($broken) ? [$last] : [$line, $line + 1],
                $broken,
            );
        }
    }

    public function test_what_is_not_judged_is_said_and_fixtures_are_passed_over(): void
    {
        $this->skills([
            'refunds/evals/evals.json' => '{"skill_name": "old", "evals": [{"prompt": "refund it", "assertions": ["Is kind"], "files": ["a"]}]}',
            'refunds/evals/rubric.json' => '{"type": "object"}',
            'refunds/evals/files/broken.json' => '{',
        ]);
        $said = array_column($this->report(self::OFFLINE)['diagnostics'], 'cause', 'code');

        self::assertSame(['triggering-only', 'other-skill-name', 'not-an-eval'], array_keys($said));
        self::assertStringEndsWith("file's assertions, files.", $said['triggering-only']);
    }

    public function test_no_case_is_a_failure(): void
    {
        $codes = fn($options) => array_column($this->report($options, status: 1)['diagnostics'], 'code');
        self::assertSame(['no-cases'], $codes([]));

        $this->triggers('refunds', ['refund it' => true]);
        self::assertSame(['no-cases'], $codes([...self::OFFLINE, 'names' => ['refunds', 'shipping']]));
        self::assertSame(['unknown-skill'], $codes([...self::OFFLINE, 'names' => ['refunds', 'refnds']]));
    }

    public function test_a_skill_that_is_broken_or_hidden_does_not_pass(): void
    {
        $this->skills([
            'broken/SKILL.md' => Folder::md('name: broken'),
            'untested/SKILL.md' => Folder::md('name: untested'),
            'hidden/SKILL.md' => Folder::md("description: Refund it.\ndisable-model-invocation: true"),
        ]);
        array_map(fn($skill) => $this->triggers($skill, ['refund it' => true]), ['broken', 'hidden', 'refunds']);
        $report = $this->report(self::OFFLINE, status: 1);

        self::assertSame(
            ['hidden/evals/triggers.json', 'broken/SKILL.md'],
            str_replace(resource_path('skills/'), '', array_column($report['diagnostics'], 'path')),
        );
        self::assertSame([1], array_column($report['cases'], 'rank'));
    }

    #[TestWith([['refunds/evals' => ['link' => '../shipping/gone']], 'malformed-eval'])]
    #[TestWith([['refunds/evals/triggers.json' => ['link' => 'gone.json']], 'malformed-eval'])]
    #[TestWith([['refunds/evals/more.json' => '[{"qeury": "a", "should_trigger": true}]'], 'malformed-eval'])]
    public function test_cases_that_cannot_be_reached_do_not_pass(array $tree, string $code): void
    {
        $this->skills(
            $tree
            + [
                'shipping/evals/evals.json' => '[{"prompt": "my parcel", "expected_skill": "shipping", "should_trigger": null}]',
            ],
        );
        $report = $this->report(self::OFFLINE, status: 1);

        self::assertSame([[$code], ['hit']], [
            array_column($report['diagnostics'], 'code'),
            array_column($report['cases'], 'outcome'),
        ]);
    }

    public function test_a_shadowed_skill_with_cases_is_warned_of(): void
    {
        $this->skills(['twin/SKILL.md' => Folder::md("name: refunds\ndescription: Twin.")]);
        array_map(fn($skill) => $this->triggers($skill, ['refund it' => true]), ['twin', 'refunds']);

        self::assertSame(['shadowed'], array_column($this->report(self::OFFLINE)['diagnostics'], 'code'));
    }

    public function test_a_broken_skill_in_a_record_or_on_a_disk_does_not_pass(): void
    {
        $this->triggers('refunds', ['refund it' => true]);
        Storage::fake('s3')->put('folder/SKILL.md', Folder::md('name: folder'));
        Storage::disk('s3')->put('archive.skill', 'Damaged.');
        $record = ['name' => 'record', 'markdown' => Folder::md('name: record')];
        config(['skills.paths' => [resource_path('skills'), $record, Skills::disk('s3')]]);

        self::assertSame(
            ['description-missing', 'archive-invalid', 'description-missing'],
            array_column($this->report(self::OFFLINE, status: 1)['diagnostics'], 'code'),
        );
    }

    public function test_a_skill_in_memory_has_cases_too(): void
    {
        config(['skills.paths' => [new Skill('404', 'Find a lost page.', 'Look.', [
            'evals/evals.json' => '[{"prompt": "lost page"}]',
        ])]]);

        self::assertMatchesRegularExpression('/\| 404 +\| 1 /', $this->console('skills:eval', self::OFFLINE));
    }

    public function test_offline_names_the_winner_the_look_alikes_and_that_it_is_a_proxy(): void
    {
        $this->skills(['returns/SKILL.md' => Folder::md('description: Refund an order, or exchange it.')]);
        $this->triggers('refunds', ['exchange my order' => true, 'zebra' => true]);
        $this->triggers('shipping', ['my parcel' => false]);
        $output = $this->console('skills:eval', self::OFFLINE, status: 1);

        self::assertStringContainsString('"exchange my order" ranks [returns] first, not [refunds].', $output);
        self::assertStringContainsString(
            '"my parcel" ranks [shipping] first, where [shipping] should not load.',
            $output,
        );
        self::assertStringContainsString(
            'first for 0 and in the first 10 for 1 of 2 prompts. This is a proxy',
            $output,
        );
        self::assertSame(
            [['refunds', 'returns']],
            array_column($this->report(self::OFFLINE, status: 1)['easily_confused'], 'skills'),
        );
    }

    public function test_look_alikes_need_no_spaces_and_are_never_hidden_skills(): void
    {
        $this->skills([
            'one/SKILL.md' => Folder::md('description: 为客户办理订单退款'),
            '2/SKILL.md' => Folder::md('description: 办理客户的订单退货'),
            'hidden/SKILL.md' => Folder::md("description: Track a parcel.\ndisable-model-invocation: true"),
            'dots/SKILL.md' => Folder::md('description: "…"'),
        ]);

        self::assertSame(
            [['2', 'one']],
            array_column($this->report(self::OFFLINE, status: 1)['easily_confused'], 'skills'),
        );
    }

    public function test_a_prompt_stays_text_in_each_format(): void
    {
        $this->triggers('refunds', ["<error>\"a\" & \e[2J\0]]>\n::stop-commands::x" => true, 'refund it' => true]);
        $this->skills(['shipping/evals/evals.json' => '{']);
        $in = fn($format) => $this->console('skills:eval', [...self::OFFLINE, '--format' => $format], status: 1);
        $junit = simplexml_load_string($in('junit'))->testsuite;

        self::assertStringContainsString('<error>"a" & ␛[2J', $in('text'));
        self::assertMatchesRegularExpression(
            '~^::error file=resources/skills/refunds/evals/triggers.json,line=2,title=missed::~m',
            $in('github'),
        );
        self::assertStringNotContainsString("\n::stop", $in('github'));
        self::assertSame('3 1 1', "{$junit['tests']} {$junit['failures']} {$junit['errors']}");
        self::assertStringStartsWith('<error>"a" & ␛[2J␀]]>', (string) $junit->testcase[0]['name']);
        self::assertSame([1, 0, 1], array_map(static fn($test) => $test->count(), $junit->xpath('testcase')));
    }

    public function test_the_examples_triggers_pass(): void
    {
        $command = [
            Php::ROOT . '/scripts/php',
            Php::ROOT . '/examples/artisan',
            'skills:eval',
            '--offline',
            '--format=json',
        ];
        $skills = array_map(basename(...), glob(Php::ROOT . '/examples/resources/skills/*'));

        self::assertSame($skills, array_column(
            json_decode(Php::succeed($command), associative: true)['skills'],
            'skill',
        ));
    }
}
