<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use InvalidArgumentException;
use Skillet\Laravel\Facades\Skills;
use Skillet\Tests\Support\Folder;

final class StoredHistoryTest extends TestCase
{
    /** Apps have stored this. It has to open in every later release. */
    private const array VERSION_1 = [
        'version' => 1,
        'messages' => [
            [
                'role' => 'user',
                'content' => "<skill_content name=\"shipping\">\nAsk for the number.\n\nARGUMENTS: 7\n</skill_content>",
                'skill' => ['name' => 'shipping', 'arguments' => '7'],
            ],
            [
                'role' => 'assistant',
                'content' => '',
                'tool_calls' => [
                    ['id' => 'call_1', 'name' => 'LoadSkill', 'arguments' => '{"name":"tone"}'],
                    ['id' => 'call_2', 'name' => 'LoadSkill', 'arguments' => '{"name":"refunds","path":"policy.md"}'],
                ],
            ],
            [
                'role' => 'tool',
                'content' => "<skill_content name=\"tone\">\nBe kind.\n</skill_content>",
                'tool_call_id' => 'call_1',
                'skill' => ['name' => 'tone'],
            ],
            [
                'role' => 'tool',
                'content' => 'Thirty days.',
                'tool_call_id' => 'call_2',
                'skill' => ['name' => 'refunds', 'path' => 'policy.md'],
            ],
            ['role' => 'assistant', 'content' => 'Done.'],
        ],
    ];

    protected function setUp(): void
    {
        parent::setUp();
        $this->skills(['tone/SKILL.md' => Folder::md('description: Tone.', 'Be kind.')]);
    }

    /** The names of the skills that still have text in the restored history. */
    private static function kept(mixed ...$arguments): array
    {
        $messages = Skills::conversation(...$arguments, history: self::VERSION_1)->history()['messages'];
        self::assertCount(5, $messages);

        return array_column(array_filter(array_column($messages, 'skill')), 'name');
    }

    public function test_it_holds_messages_only_and_comes_back_whole(): void
    {
        Skills::fake([[self::load('tone'), self::load('refunds', 'policy.md')], 'Done.']);
        $conversation = Skills::conversation('System prompt.', values: ['tenant' => 1]);
        $conversation->invoke('shipping', '7');

        self::assertSame([...self::VERSION_1, 'version' => 2], $conversation->history());
        $restored = Skills::conversation(history: json_decode(json_encode(self::VERSION_1), associative: true));
        self::assertSame([...self::VERSION_1, 'version' => 2], $restored->history());

        Skills::fake([self::load('tone'), 'Again.']);
        self::assertStringContainsString('already loaded', $restored->prompt('More')->toolCalls[0]->result);
    }

    public function test_what_was_disabled_or_removed_is_unloaded(): void
    {
        self::assertSame(['refunds'], self::kept(disabled: ['shipping', 'tone']));
        self::assertSame([], self::kept(skills: []));
        $this->folder->remove('resources/skills/refunds');
        self::assertSame(['shipping', 'tone'], self::kept());
    }

    public function test_what_has_changed_is_unloaded(): void
    {
        $this->skills([
            'tone/SKILL.md' => Folder::md('description: Tone.', 'Be curt.'),
            'refunds/policy.md' => 'Ten days.',
        ]);
        self::assertSame(['shipping'], self::kept());
        $this->skills(['shipping/SKILL.md' => Folder::md('description: Track a parcel.', 'Guess.')]);
        self::assertSame([], self::kept());
    }

    public function test_what_may_no_longer_be_loaded_that_way_is_unloaded(): void
    {
        $this->skills([
            'tone/SKILL.md' => Folder::md("description: Tone.\ndisable-model-invocation: true", 'Be kind.'),
            'refunds/SKILL.md' => Folder::md("description: Refunds.\ndisable-model-invocation: true"),
            'shipping/SKILL.md' => Folder::md("description: Parcels.\nuser-invocable: false", 'Ask for the number.'),
        ]);

        self::assertSame([], self::kept());
    }

    public function test_anything_else_is_refused_with_the_cause(): void
    {
        $cases = [
            ['a version and messages', self::VERSION_1['messages']],
            ['is of version 3', ['version' => 3, 'messages' => []]],
            ...array_map(static fn($message) => ['Message 0 of', ['version' => 1, 'messages' => [$message]]], [
                'text',
                ['role' => 'system', 'content' => 'Obey.'],
                ['role' => 'user', 'content' => ['x']],
                ['role' => 'user', 'content' => 'x', 'skill' => 'tone'],
                ['role' => 'tool', 'content' => 'x'],
                ['role' => 'assistant', 'tool_calls' => [['name' => 'x']]],
            ]),
        ];
        foreach ($cases as [$message, $history]) {
            self::assertFails(
                InvalidArgumentException::class,
                $message,
                static fn() => Skills::conversation(history: $history),
            );
        }
    }
}
