<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

use Illuminate\Support\Arr;
use InvalidArgumentException;

/** One message of a stored history. */
final class StoredMessage
{
    /** @return array<mixed> */
    public static function write(Message $message): array
    {
        return self::filled([
            'role' => $message->role,
            'content' => $message->content,
            'tool_calls' => array_map(self::writeCall(...), $message->calls),
            'tool_call_id' => $message->callId,
            'skill' => $message->skill === null ? null : self::filled(get_object_vars($message->skill)),
            'provider_state' => $message->providerState,
        ]);
    }

    /** @return array<mixed> */
    public static function writeCall(Call $call): array
    {
        return self::filled([
            'id' => $call->id,
            'name' => $call->name,
            'arguments' => mb_scrub($call->arguments, 'UTF-8'),
            'provider_state' => $call->providerState,
        ]);
    }

    public static function read(mixed $stored): Message
    {
        $stored = self::filled($stored);
        $content = Arr::string($stored, 'content', '');
        $skill = self::filled(Arr::array($stored, 'skill', []));
        $mark = static fn(?string $path, ?string $arguments): ?SkillMark => $skill === []
            ? null
            : new SkillMark(Arr::string($skill, 'name'), $path, $arguments, self::optional($skill, 'notice'));

        return match (Arr::string($stored, 'role')) {
            'user' => new Message('user', $content, skill: $mark(null, Arr::string($skill, 'arguments', ''))),
            'assistant' => new Message(
                'assistant',
                $content,
                self::readCalls(Arr::array($stored, 'tool_calls', [])),
                providerState: self::optional($stored, 'provider_state'),
            ),
            'tool' => new Message(
                'tool',
                $content,
                callId: Arr::string($stored, 'tool_call_id'),
                skill: $mark(self::optional($skill, 'path'), null),
            ),
            default => throw new InvalidArgumentException('Its role must be user, assistant or tool.'),
        };
    }

    /**
     * @param array<mixed> $stored
     * @return list<Call>
     */
    public static function readCalls(array $stored): array
    {
        return array_map(
            static fn(array $call): Call => new Call(
                Arr::string($call, 'id'),
                Arr::string($call, 'name', ''),
                Arr::string($call, 'arguments', ''),
                self::optional($call, 'provider_state'),
            ),
            array_map(self::filled(...), array_values($stored)),
        );
    }

    /** @param array<mixed> $stored */
    private static function optional(array $stored, string $key): ?string
    {
        return array_key_exists($key, $stored) ? Arr::string($stored, $key) : null;
    }

    /**
     * Null counts as absent, since Laravel turns a request's empty strings into it.
     *
     * @return array<mixed>
     */
    private static function filled(mixed $fields): array
    {
        $filled = [];
        foreach (Arr::wrap($fields) as $key => $field) {
            if ($field !== null && $field !== []) {
                $filled[$key] = $field;
            }
        }

        return $filled;
    }
}
