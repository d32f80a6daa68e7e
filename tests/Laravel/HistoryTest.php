<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use InvalidArgumentException;
use RuntimeException;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\ToolCall;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\GuardedTool;
use Skillet\Tests\Support\Folder;
use Stringable;

final class HistoryTest extends TestCase
{
    /** Three prompts, of which the last is paused. */
    private static function stored(): array
    {
        $refund = static fn($order) => new ToolCall('guarded', compact('order'), 'call_0');
        Skills::fake([[self::load('refunds'), $refund(1)], 'One.', 'Two.', $refund(2), [$refund(3), $refund(400)]]);
        $conversation = Skills::conversation(tools: [new GuardedTool()]);
        array_map($conversation->prompt(...), ['First', 'Second', 'Third']);

        return $conversation->history();
    }

    public function test_keep_last_drops_whole_turns(): void
    {
        $stored = self::stored();
        foreach ([9 => 0, 3 => 0, 2 => 5, 1 => 7, 0 => 12] as $prompts => $dropped) {
            $conversation = Skills::conversation(history: $stored);
            $conversation->keepLast($prompts);

            self::assertSame(array_slice($stored['messages'], $dropped), $conversation->history()['messages']);
            self::assertCount(min($prompts, 1), $conversation->pending());
        }
        self::assertFails(InvalidArgumentException::class, 'below zero', static fn() => $conversation->keepLast(-1));
    }

    public function test_however_a_history_is_cut_what_is_sent_is_valid(): void
    {
        $stored = self::stored();
        $positions = array_keys($stored['messages']);
        foreach (collect($positions)->crossJoin($positions) as [$from, $length]) {
            $kept = array_slice($stored['messages'], $from, $length + 1, preserve_keys: true);
            foreach ([$kept, array_diff_key($stored['messages'], $kept)] as $messages) {
                $fake = Skills::fake(['Fine.']);
                Skills::conversation(history: ['messages' => $messages] + $stored)->prompt('Next');

                $shape = '';
                foreach ($fake->requests[0]->messages as $message) {
                    $shape .= $message->role[0] . str_repeat('c', count($message->calls));
                }
                self::assertMatchesRegularExpression('/^(u(act|acctt|a)*a)*u$/', $shape);
            }
        }
    }

    public function test_a_history_that_0_1_wrote_keeps_what_has_not_changed(): void
    {
        ['skills' => $files, 'history' => $stored] = json_decode(
            file_get_contents(__DIR__ . '/Fixtures/history-v1.json'),
            associative: true,
        );
        $this->skills($files);
        $restore = static fn($history) => Skills::conversation(history: $history)->history();
        $names = static fn($history) => array_values(array_filter(data_get($history, 'messages.*.skill.name')));

        $restored = $restore($stored);
        self::assertSame(['fix', 'notes', 'notes'], $names($restored));
        self::assertSame(
            ['A note.', '[No reply.]', 'And?', 'Done.'],
            array_column(array_slice($restored['messages'], 3), 'content'),
        );
        self::assertSame($restored, $restore($restored));

        $this->skills(['notes/SKILL.md' => Folder::md('description: Notes.', 'See'), 'notes/a.md' => 'note.']);
        self::assertSame(['fix'], $names($restore($stored)));
    }

    public function test_a_near_miss_counts_as_the_true_skill_and_path(): void
    {
        Skills::fake([
            [
                self::load('Refunds'),
                self::load('shipping', '../refunds/Policy.md'),
                self::load('refunds'),
                self::load('/refunds'),
            ],
            'Done.',
        ]);
        $first = Skills::conversation();
        $results = array_column($first->prompt('Go')->toolCalls, 'result');
        $restored = Skills::conversation(history: $first->history());

        Skills::assertLoaded('refunds');
        self::assertSame('Skill [refunds] is already loaded. Follow its instructions above.', $results[2]);
        self::assertStringEndsWith("\n{$results[2]}", $results[3]);
        self::assertSame($first->history(), $restored->history());
        $restored->skills()->unload('refunds');
        self::assertSame(
            [
                '[Unloaded: The instructions of skill [refunds] stood here.]',
                '[Unloaded: The file [policy.md] of skill [refunds] stood here.]',
            ],
            array_column(array_slice($restored->history()['messages'], 2, 2), 'content'),
        );
    }

    public function test_a_skill_called_as_a_tool_is_explained_unless_it_is_hidden(): void
    {
        $this->skills(['deploy/SKILL.md' => Folder::md("description: Deploys.\ndisable-model-invocation: true")]);
        $fake = Skills::fake([[new ToolCall('Refunds'), new ToolCall('deploy'), new ToolCall('shipping')], 'Done.']);
        Skills::conversation(disabled: ['shipping'])->prompt('Go');

        self::assertSame(
            [
                'Tool [Refunds] does not exist. [refunds] is a skill. To load it, call LoadSkill with the name [refunds].',
                'Tool [deploy] does not exist. Available tools: LoadSkill.',
                'Tool [shipping] does not exist. Available tools: LoadSkill.',
            ],
            array_column(array_slice($fake->requests[1]->messages, 2), 'content'),
        );
        Skills::assertNotLoaded('refunds');
    }

    public function test_running_out_of_descriptors_unloads_nothing(): void
    {
        Skills::fake([[self::load('refunds'), self::load('refunds', 'policy.md')], 'Done.']);
        $first = Skills::conversation();
        $first->invoke('shipping', '7');
        $catalog = Skills::catalog();
        $restore = static fn() => Skills::conversation(skills: [...$catalog], history: $first->history())->history();
        $restore();

        ['soft openfiles' => $soft, 'hard openfiles' => $hard] = posix_getrlimit();
        posix_setrlimit(POSIX_RLIMIT_NOFILE, 0, (int) $hard);
        try {
            $restored = $restore();
        } finally {
            posix_setrlimit(POSIX_RLIMIT_NOFILE, (int) $soft, (int) $hard);
        }

        self::assertSame($first->history(), $restored);
    }

    public function test_a_store_that_is_down_unloads_nothing(): void
    {
        $body = new class implements Stringable {
            public bool $isDown = false;

            public function __toString(): string
            {
                return $this->isDown ? throw new RuntimeException('Timed out.') : 'Be kind.';
            }
        };
        Skills::fake([self::load('tone'), 'Done.']);
        $first = Skills::conversation(skills: [new Skill('tone', 'Tone.', $body)]);
        $first->prompt('Go');
        $body->isDown = true;

        self::assertSame(
            $first->history(),
            Skills::conversation(skills: [new Skill('tone', 'Tone.', $body)], history: $first->history())->history(),
        );
    }
}
