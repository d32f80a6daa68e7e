<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Illuminate\Contracts\Database\Query\Builder;
use Illuminate\Database\Eloquent\Model;
use Laravel\SerializableClosure\SerializableClosure;
use Skillet\SkillCatalog;
use Stringable;
use UnexpectedValueException;

/** How sources wait in a queue. It outlasts an upgrade, so it names no internal class. */
final class SerializedSources
{
    private const int VERSION = 2;

    /** @return array{version: int, sources: list<array{string, mixed}>} Each source as its kind and its value. */
    public static function write(SourceList $sources): array
    {
        return ['version' => self::VERSION, 'sources' => array_map(self::entry(...), $sources->skills())];
    }

    /** @param array<mixed> $data */
    public static function read(array $data): SourceList
    {
        $data = array_key_exists('version', $data) ? $data : self::fromVersion1($data);
        if ($data['version'] !== self::VERSION) {
            throw new UnexpectedValueException(
                'These sources were serialized by a later version of Skillet. Upgrade this worker.',
            );
        }
        /** @var list<array{string, array<mixed>}> $entries */
        $entries = $data['sources'];

        return SourceList::of(array_map(static fn(array $entry): mixed => match ($entry[0]) {
            'defaults' => new DefaultSources(),
            'packages' => new Packages($entry[1]),
            'query' => self::query($entry[1]),
            'base64' => unserialize((string) base64_decode((string) $entry[1][0], strict: true)),
            default => $entry[1],
        }, $entries));
    }

    /** @param array<mixed> $fields */
    private static function query(array $fields): QueuedQuery
    {
        /** @var array{connection: ?string, sql: string, bindings: array<mixed>, model: ?Model} $fields */
        return new QueuedQuery($fields['connection'], $fields['sql'], $fields['bindings'], $fields['model']);
    }

    /** @return array{string, mixed} */
    private static function entry(mixed $given): array
    {
        $source = Kinds::normalize($given);
        $query = $source instanceof Builder ? QueuedQuery::of($source) : $source;

        return match (true) {
            $source instanceof DefaultSources => ['defaults', null],
            $source instanceof Packages => ['packages', $source->names],
            $source instanceof Closure => ['plain', new SerializableClosure($source)],
            $query instanceof QueuedQuery => ['query', get_object_vars($query)],
            $source instanceof Builder, is_array($source) => self::records(Kinds::resolve([$source])),
            $source instanceof SkillCatalog => [
                'plain',
                [
                    ...iterator_to_array($source, preserve_keys: false),
                    // A record with only a name holds it, as the broken skill did.
                    ...array_map(static fn(string $name): array => ['name' => $name], $source->heldNames()),
                ],
            ],
            // A relative folder stays so, since the worker may run from another release.
            default => ['plain', $source],
        };
    }

    /**
     * @param list<mixed> $records
     * @return array{string, mixed}
     */
    private static function records(array $records): array
    {
        array_walk_recursive($records, static function (mixed &$value): void {
            $value = $value instanceof Stringable ? (string) $value : $value;
        });
        $serialized = serialize($records);

        // A queue's payload is JSON, which holds only UTF-8.
        return mb_check_encoding($serialized, 'UTF-8') ? ['plain', $records] : ['base64', [base64_encode($serialized)]];
    }

    /**
     * Version 1 held an object of a class that is gone. PHP keeps the fields of such an object.
     *
     * @param array<mixed> $data
     * @return array{version: int, sources: list<array{string, mixed}>}
     */
    private static function fromVersion1(array $data): array
    {
        /** @var object $object */
        $object = $data['sources'];
        /** @var array{configured: bool, items: list<mixed>} $old */
        $old = get_object_vars($object);

        return [
            'version' => 2,
            'sources' => [...($old['configured'] ? [['defaults', null]] : []), ['plain', $old['items']]],
        ];
    }
}
