<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Illuminate\Support\Arr;
use InvalidArgumentException;
use Skillet\Laravel\Models\RequestedCall;

/** The array that apps store. Every later release has to read each version; docs/conversations.md describes it. */
final class StoredHistory
{
    private const int VERSION = 1;

    /** @return array{version: int, messages: list<array<mixed>>} */
    public static function write(History $history): array
    {
        return [
            'version' => self::VERSION,
            'messages' => array_map(static fn(Message $message): array => self::filled([
                'role' => $message->role,
                'content' => $message->content,
                'tool_calls' => array_map(get_object_vars(...), $message->calls),
                'tool_call_id' => $message->callId,
                'skill' => $message->skill === null ? null : self::filled(get_object_vars($message->skill)),
            ]), $history->settled()),
        ];
    }

    /** @param array<mixed> $stored */
    public static function read(array $stored): History
    {
        $history = new History();
        if ($stored === []) {
            return $history;
        }
        $version = filter_var(Arr::get($stored, 'version'), FILTER_VALIDATE_INT);
        $messages = Arr::get($stored, 'messages');
        if ($version === false || !is_array($messages)) {
            throw new InvalidArgumentException(
                'The history must be an array that history() returned, with a version and messages.',
            );
        }
        if ($version !== self::VERSION) {
            throw new InvalidArgumentException(
                "The history is of version {$version}, and this release of Skillet reads version "
                . self::VERSION
                . '.',
            );
        }

        foreach ($messages as $position => $message) {
            try {
                $history->add(self::message(self::filled($message)));
            } catch (InvalidArgumentException $cause) {
                throw new InvalidArgumentException(
                    "Message {$position} of the history is not one that history() wrote. {$cause->getMessage()}",
                );
            }
        }

        return $history;
    }

    /** @param array<mixed> $stored */
    private static function message(array $stored): Message
    {
        $content = Arr::string($stored, 'content', '');
        $skill = self::filled(Arr::array($stored, 'skill', []));
        $path = array_key_exists('path', $skill) ? Arr::string($skill, 'path') : null;
        $mark = static fn(?string $path, ?string $arguments): ?SkillMark => $skill === []
            ? null
            : new SkillMark(Arr::string($skill, 'name'), $path, $arguments);

        return match (Arr::string($stored, 'role')) {
            'user' => new Message('user', $content, skill: $mark(null, Arr::string($skill, 'arguments', ''))),
            'assistant' => new Message(
                'assistant',
                $content,
                array_map(self::call(...), array_values(Arr::array($stored, 'tool_calls', []))),
            ),
            'tool' => new Message(
                'tool',
                $content,
                callId: Arr::string($stored, 'tool_call_id'),
                skill: $mark($path, null),
            ),
            default => throw new InvalidArgumentException('Its role must be user, assistant or tool.'),
        };
    }

    private static function call(mixed $stored): RequestedCall
    {
        $call = self::filled($stored);

        return new RequestedCall(
            Arr::string($call, 'id'),
            Arr::string($call, 'name', ''),
            Arr::string($call, 'arguments'),
        );
    }

    /**
     * Null counts as absent, since Laravel turns a request's empty strings into it.
     *
     * @return array<mixed>
     */
    private static function filled(mixed $fields): array
    {
        return array_filter(Arr::wrap($fields), static fn(mixed $field): bool => $field !== null && $field !== []);
    }
}
