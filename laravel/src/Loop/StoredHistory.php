<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use InvalidArgumentException;
use Skillet\Laravel\Models\RequestedCall;
use TypeError;
use UnhandledMatchError;

/** The array that apps store. Every later release has to read each version; docs/conversations.md describes it. */
final class StoredHistory
{
    private const int VERSION = 1;

    /** @return array{version: int, messages: list<array<string, mixed>>} */
    public static function write(History $history): array
    {
        $filled = static fn(array $fields): array => array_filter($fields, static fn(mixed $field): bool => $field !== null && $field !== []);

        return ['version' => self::VERSION, 'messages' => array_map(static fn(Message $message): array => $filled([
            'role' => $message->role,
            'content' => $message->content,
            'tool_calls' => array_map(get_object_vars(...), $message->calls),
            'tool_call_id' => $message->callId,
            'skill' => $message->skill === null ? null : $filled(get_object_vars($message->skill)),
        ]), $history->settled())];
    }

    /** @param array<mixed> $stored */
    public static function read(array $stored): History
    {
        if ($stored === []) {
            return new History();
        }
        $version = $stored['version'] ?? null;
        $messages = $stored['messages'] ?? null;
        if (!is_numeric($version) || !is_array($messages)) {
            throw new InvalidArgumentException('The history must be an array that history() returned, with a version and messages.');
        }
        if ((int) $version !== self::VERSION) {
            throw new InvalidArgumentException("The history is of version {$version}, and this release of Skillet reads version " . self::VERSION . '.');
        }

        $history = new History();
        foreach ($messages as $position => $message) {
            try {
                $history->add(self::message($message));
            } catch (TypeError|UnhandledMatchError) {
                throw new InvalidArgumentException("Message {$position} of the history is not one that history() wrote.");
            }
        }

        return $history;
    }

    /**
     * The constructors' types do the checking. Laravel turns the empty strings of a request into null.
     *
     * @param array{role?: string, content?: ?string, tool_calls?: list<array{id?: string, name?: ?string, arguments?: string}>, tool_call_id?: string, skill?: array{name?: string, path?: string, arguments?: ?string}} $stored
     */
    private static function message(array $stored): Message
    {
        $content = $stored['content'] ?? '';
        $skill = $stored['skill'] ?? null;
        $call = static fn(array $call): RequestedCall => new RequestedCall($call['id'] ?? null, $call['name'] ?? '', $call['arguments'] ?? null);

        return match ($stored['role'] ?? null) {
            'user' => new Message('user', $content, skill: $skill === null ? null : new SkillMark($skill['name'] ?? null, arguments: $skill['arguments'] ?? '')),
            'assistant' => new Message('assistant', $content, array_values(array_map($call, $stored['tool_calls'] ?? []))),
            'tool' => new Message('tool', $content, callId: $stored['tool_call_id'] ?? throw new TypeError(), skill: $skill === null ? null : new SkillMark($skill['name'] ?? null, $skill['path'] ?? null)),
        };
    }
}
