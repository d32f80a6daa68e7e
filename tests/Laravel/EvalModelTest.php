<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Support\Facades\Event;
use PHPUnit\Framework\Attributes\RequiresPhpExtension;
use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Laravel\Events\SkillLoaded;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\ToolCall;
use Skillet\Tests\Support\Php;
use Skillet\Tests\Support\ScriptedServer;
use Symfony\Component\Process\Process;

/** Judging cases with a model. */
final class EvalModelTest extends EvalTestCase
{
    private const array ONCE = ['--runs' => 1];

    private function serve(array $replies): ScriptedServer
    {
        $server = new ScriptedServer($replies);
        config(['skills.model.url' => $server->url, 'skills.model.name' => 'small']);

        return $server;
    }

    public function test_the_table_has_hits_misses_false_fires_winners_and_tokens(): void
    {
        $this->triggers('refunds', ['a' => true, 'b' => true, 'c' => false, 'd' => false]);
        $load = static fn($name) => ScriptedServer::calls(['1', 'LoadSkill', json_encode(['name' => $name])]);
        $server = $this->serve([$load('Refunds'), $load('shipping'), $load('refunds'), $load('shipping')]);

        $output = $this->console('skills:eval', [...self::ONCE, '--concurrency' => 1, '--model' => 'large'], status: 1);

        self::assertStringContainsString('| refunds | 1 | 1 | 1 | 1 | 0 | shipping (1) | 428 |', preg_replace(
            '/ +/',
            ' ',
            $output,
        ));
        self::assertStringContainsString('"b" loaded [shipping] in 1 of 1 runs, not [refunds].', $output);
        self::assertStringContainsString('2 of 4 cases passed. Tokens: 400 in, 28 out.', $output);
        self::assertStringContainsString('4/4 [', $output);
        self::assertSame(array_fill(0, 4, 'large'), array_column(array_column($server->requests(), 'json'), 'model'));
    }

    #[TestWith([true, 2, '0.5', 'hit'])]
    #[TestWith([true, 1, '0.5', 'missed'])]
    #[TestWith([true, 2, '1', 'missed'])]
    #[TestWith([true, 1, '0.3', 'hit'])]
    #[TestWith([false, 1, '0.5', 'quiet'])]
    #[TestWith([false, 2, '0.5', 'fired-falsely'])]
    #[TestWith([false, 1, '1', 'fired-falsely'])]
    public function test_the_threshold_is_the_share_of_right_runs(
        bool $should,
        int $loads,
        string $threshold,
        string $outcome,
    ): void {
        $this->triggers('refunds', ['a' => $should]);
        Skills::fake(array_pad(array_fill(0, $loads, self::load('refunds')), 3, 'No.'));
        $report = $this->report(
            ['--threshold' => $threshold],
            status: (int) !in_array($outcome, ['hit', 'quiet'], strict: true),
        );

        self::assertSame($outcome, $report['cases'][0]['outcome']);
    }

    public function test_a_case_may_want_another_skill_or_none(): void
    {
        $this->skills([
            'refunds/evals/evals.json' => '[{"question": "a", "expected_skill": "shipping"}, {"question": "b", "expected_skill": null}]',
        ]);
        Skills::fake([[self::load('refunds'), self::load('shipping')], self::load('shipping')]);

        self::assertSame(
            ['shipping' => 'hit', 'refunds' => 'fired-falsely'],
            array_column($this->report(self::ONCE, status: 1)['cases'], 'outcome', 'skill'),
        );
    }

    public function test_the_model_sees_what_a_conversation_shows_it_and_nothing_of_the_apps_runs(): void
    {
        $this->triggers('refunds', ['a' => false, 'b' => true]);
        $agent = new class {
            public function instructions(): string
            {
                return 'You sell pans.';
            }

            public function skills(): array
            {
                return [resource_path('skills')];
            }
        };
        $this->app->instance($agent::class, $agent);
        class_exists('App\Ai\Agents\PanAgent', autoload: false) || class_alias($agent::class, 'App\Ai\Agents\PanAgent');
        config(['skills.disabled' => ['shipping'], 'skills.catalog_in_system_prompt' => true]);
        Event::listen(SkillLoaded::class, static fn() => self::fail('An eval is no use of a skill.'));
        $fake = Skills::fake([new ToolCall('Refund', []), self::load('refunds'), 'Hello.']);

        $this->report([...self::ONCE, '--agent' => 'PanAgent']);
        Skills::conversation('You sell pans.')->prompt('a');

        self::assertCount(3, $fake->requests);
        self::assertSame(self::everythingIn($fake->requests[2]), self::everythingIn($fake->requests[0]));
        self::assertStringNotContainsString('shipping', self::everythingIn($fake->requests[0]));
    }

    public function test_past_the_budget_it_searches_first_with_retries_and_provider_state(): void
    {
        $this->triggers('refunds', ['a' => true]);
        $this->skills(['long/SKILL.md' => "---\ndescription: " . str_repeat('word ', 200) . "\n---\nBody."]);
        config(['skills.budget' => 600]);
        $search = ScriptedServer::calls(['1', 'LoadSkill', '{"query": "refund"}']);
        $search['body']['choices'][0]['message']['reasoning_content'] = 'Hmm.';
        $server = $this->serve([
            $search,
            ['status' => 429, 'headers' => ['Retry-After' => '0'], 'body' => []],
            ScriptedServer::calls(['2', 'LoadSkill', '{"name": "refunds"}']),
        ]);

        self::assertSame(214, $this->report(self::ONCE)['skills'][0]['tokens']);
        [$asked, $answer] = array_slice($server->requests()[2]['json']['messages'], -2);
        self::assertSame('Hmm.', $asked['reasoning_content']);
        self::assertStringContainsString('refunds: Refund an order.', $answer['content']);
    }

    public function test_a_model_that_is_down_fails_even_the_cases_that_want_nothing_and_is_soon_left_alone(): void
    {
        $this->triggers('refunds', array_fill(1, 20, false));
        $server = $this->serve(array_fill(0, 60, ['status' => 401, 'body' => ['error' => ['message' => 'Bad key.']]]));
        $report = $this->report(status: 1);

        self::assertSame(20, $report['skills'][0]['unanswered']);
        self::assertStringContainsString('Bad key.', $report['diagnostics'][0]['cause']);
        self::assertLessThan(8, count($server->requests()));
    }

    public function test_no_model_and_a_reply_that_was_cut_off_are_failures(): void
    {
        $this->triggers('refunds', ['a' => false, 'b' => false]);
        self::assertStringContainsString('No model is configured', $this->console('skills:eval', status: 1));

        Skills::fake([new Completion(finishReason: FinishReason::Length), 'No.']);
        self::assertSame(
            ['unanswered', 'quiet'],
            array_column($this->report(self::ONCE, status: 1)['cases'], 'outcome'),
        );
    }

    public function test_a_reply_that_is_too_large_or_a_refused_prompt_fails_only_its_case(): void
    {
        $this->triggers('refunds', ['a' => false, 'b' => false, 'c' => false]);
        config(['skills.model.max_reply_bytes' => 1000]);
        $server = $this->serve([
            ScriptedServer::says(str_repeat('No. ', 9000)),
            ['status' => 400, 'body' => []],
            ScriptedServer::says('No.'),
        ]);
        $report = $this->report([...self::ONCE, '--concurrency' => 1], status: 1);

        self::assertSame(['unanswered', 'unanswered', 'quiet'], array_column($report['cases'], 'outcome'));
        self::assertCount(3, $server->requests());
    }

    #[RequiresPhpExtension('curl')]
    public function test_requests_overlap_up_to_the_limit(): void
    {
        $this->triggers('refunds', ['a' => false, 'b' => false]);
        $server = new Process([PHP_BINARY, '-n', Php::ROOT . '/tests/Support/gate-server.php', '3']);
        $server->start();
        while (!str_contains($server->getOutput(), "\n")) {
            $server->checkTimeout();
        }
        config([
            'skills.model.url' => 'http://' . trim($server->getIncrementalOutput()),
            'skills.model.name' => 'small',
        ]);

        self::assertSame(2, $this->report(['--concurrency' => 3])['skills'][0]['quiet']);
        self::assertSame("3\n3\n", $server->getIncrementalOutput());
    }

    #[TestWith(['--runs', '0'])]
    #[TestWith(['--runs', 'many'])]
    #[TestWith(['--concurrency', '-1'])]
    #[TestWith(['--threshold', '50'])]
    #[TestWith(['--threshold', '0'])]
    #[TestWith(['--format', 'xml'])]
    public function test_a_bad_option_is_refused_by_name(string $option, string $value): void
    {
        self::assertStringContainsString(
            substr($option, 2) . ' must be',
            $this->console('skills:eval', [$option => $value], status: 1),
        );
    }
}
