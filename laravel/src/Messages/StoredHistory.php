<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

use Illuminate\Support\Arr;
use InvalidArgumentException;

/** The array that apps store. Every later release has to read each version; docs/history.md describes it. */
final class StoredHistory
{
    /** Version 1 is the same without `pause`, `provider_state` and `notice`. */
    private const int VERSION = 2;

    /** @return array{version: int, messages: list<array<mixed>>, pause?: array<string, mixed>} */
    public static function write(History $history): array
    {
        $stored = [
            'version' => self::VERSION,
            'messages' => array_map(StoredMessage::write(...), $history->messages()),
        ];
        $pause = $history->pause();
        if ($pause !== null) {
            $stored['pause'] = [
                'id' => $pause->id,
                'run' => $pause->runId,
                'waiting' => array_map(StoredMessage::writeCall(...), $pause->waiting),
                'pending' => $pause->pendingIds,
            ];
        }

        return $stored;
    }

    /**
     * A history that the app has cut is mended.
     *
     * @param array<mixed> $stored
     */
    public static function read(array $stored): History
    {
        if (self::version($stored) === null) {
            return new History();
        }
        $transcript = new Transcript();
        $part = '';
        try {
            foreach (Arr::array($stored, 'messages') as $position => $message) {
                $part = "Message {$position}";
                $transcript->add(StoredMessage::read($message));
            }
            $part = 'The pause';
            $pause = self::pause(Arr::wrap($stored['pause'] ?? null));
        } catch (InvalidArgumentException $cause) {
            throw new InvalidArgumentException(
                "{$part} of the history is not one that history() wrote. {$cause->getMessage()}",
            );
        }
        $unanswered = array_column($transcript->unanswered(), 'id');
        if ($unanswered !== [] && $unanswered === array_column($pause->waiting ?? [], 'id')) {
            return new History($transcript->all(), $pause);
        }
        $transcript->close();

        return new History($transcript->all());
    }

    /**
     * @param array<mixed> $stored
     * @return int|null Null for no history.
     */
    public static function version(array $stored): ?int
    {
        if ($stored === []) {
            return null;
        }
        $version = filter_var($stored['version'] ?? null, FILTER_VALIDATE_INT);
        if ($version === false || !is_array($stored['messages'] ?? null)) {
            throw new InvalidArgumentException(
                'The history must be an array that history() returned, with a version and messages.',
            );
        }

        return in_array($version, range(1, self::VERSION), strict: true)
            ? $version
            : throw new InvalidArgumentException(
                "The history is of version {$version}, and this release of Skillet reads versions 1 to "
                . self::VERSION
                . '.',
            );
    }

    /** @param array<mixed> $stored */
    private static function pause(array $stored): ?Pause
    {
        if ($stored === []) {
            return null;
        }
        $pending = Arr::array($stored, 'pending');
        $ids = array_map(static fn(int|string $key): string => Arr::string($pending, $key), array_keys($pending));

        return new Pause(
            Arr::string($stored, 'id'),
            Arr::string($stored, 'run'),
            StoredMessage::readCalls(Arr::array($stored, 'waiting')),
            array_combine(array_keys($pending), $ids),
        );
    }
}
