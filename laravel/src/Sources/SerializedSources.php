<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Illuminate\Contracts\Database\Query\Builder;
use Illuminate\Database\Eloquent\Model;
use Laravel\SerializableClosure\SerializableClosure;
use Skillet\SkillCatalog;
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
            'defaults' => app(DefaultSources::class),
            'packages' => new Packages($entry[1]),
            'query' => self::statement($entry[1]),
            default => $entry[1],
        }, $entries));
    }

    /** @param array<mixed> $fields */
    private static function statement(array $fields): Statement
    {
        /** @var array{connection: ?string, sql: string, bindings: array<mixed>, model: ?Model} $fields */
        return new Statement($fields['connection'], $fields['sql'], $fields['bindings'], $fields['model']);
    }

    /** @return array{string, mixed} */
    private static function entry(mixed $source): array
    {
        if ($source instanceof Builder) {
            $query = new Query($source);
            $source = $query->toStatement() ?? SourceList::of($query)->resolve();

            return is_array($source) ? ['plain', $source] : self::entry($source);
        }

        return match (true) {
            $source instanceof DefaultSources => ['defaults', null],
            $source instanceof Packages => ['packages', $source->names],
            $source instanceof Statement => ['query', get_object_vars($source)],
            $source instanceof Closure => ['plain', new SerializableClosure($source)],
            $source instanceof SkillCatalog => ['plain', iterator_to_array($source, preserve_keys: false)],
            // A relative folder stays so, since the worker may run from another release.
            is_string($source), $source instanceof SerializableClosure => ['plain', $source],
            default => self::converted($source),
        };
    }

    /** @return array{string, mixed} */
    private static function converted(mixed $source): array
    {
        $converted = Kinds::of($source);

        return ['plain', $converted instanceof FolderPattern ? (string) $source : $converted];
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
