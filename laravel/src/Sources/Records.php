<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use ArrayAccess;
use Illuminate\Support\Arr;
use Laravel\Ai\Skills\Skill as AiSkill;
use Skillet\Skill;
use Skillet\SkillException;
use Stringable;
use Throwable;
use Traversable;
use TypeError;

/** Turns rows and laravel/ai's skills into the extension's. A broken one becomes a record that the extension reports. */
final class Records
{
    /** Whether this array or collection is one record, rather than a list of sources, which may be keyed by name. */
    public static function isOne(mixed $value): bool
    {
        if (!is_array($value) && !$value instanceof ArrayAccess) {
            return false;
        }
        $isField = static fn(string $key): bool => Arr::exists($value, $key) && is_scalar(data_get($value, $key) ?? '');

        return $isField('name') || $isField('markdown');
    }

    /**
     * @param array<mixed>|object $row An array, an Eloquent model or any other object with these fields.
     * @return array{name: mixed, markdown?: mixed, files?: mixed}
     */
    public static function fromRow(array|object $row): array
    {
        $record = ['name' => null];
        try {
            $record['name'] = self::text(data_get($row, 'name'));
            $record['files'] = self::files(data_get($row, 'files'));
            $record['markdown'] = self::text(data_get($row, 'markdown'));
        } catch (Throwable $failure) {
            // Such as a cast that cannot decrypt this row.
            report($failure);
        }

        return $record;
    }

    /** @return Skill|array{name: string, markdown: string, files: array<mixed>} */
    public static function fromAiSkill(AiSkill $skill): Skill|array
    {
        $description = (string) $skill->description;
        try {
            return new Skill($skill->name, $description, $skill->instructions, $skill->files, $skill->path);
        } catch (SkillException|TypeError) {
            // The record has the same fault, so the catalog names it and goes on.
            $body = is_string($skill->instructions) ? $skill->instructions : '';

            return ['name' => $skill->name, 'markdown' => "{$description}\n{$body}", 'files' => $skill->files];
        }
    }

    private static function text(mixed $value): mixed
    {
        return $value instanceof Stringable ? (string) $value : $value;
    }

    /** A JSON column is a string from the query builder, and may be a collection from Eloquent. */
    private static function files(mixed $files): mixed
    {
        return match (true) {
            $files === '', $files === 'null' => null,
            is_string($files) => json_decode($files, associative: true) ?? $files,
            $files instanceof Traversable => iterator_to_array($files),
            is_object($files) => get_object_vars($files),
            default => $files,
        };
    }
}
