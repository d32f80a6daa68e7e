<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Database\Eloquent\Model;
use Laravel\Ai\Skills\Skill as AiSkill;
use Skillet\Skill;
use Skillet\SkillException;
use stdClass;
use Stringable;
use Throwable;
use Traversable;
use TypeError;
use UnitEnum;

/**
 * Turns rows and laravel/ai's skills into the extension's. A broken one becomes a record that the extension reports.
 *
 * @mago-expect lint:cyclomatic-complexity One branch for each form of row.
 */
final class Records
{
    public static function isRow(object $value): bool
    {
        if ($value instanceof Model || $value instanceof Traversable) {
            return true;
        }
        $has = static fn(string $key): bool => (
            array_key_exists($key, get_object_vars($value))
            || data_get($value, $key) !== null
        );

        return !$value instanceof UnitEnum && ($has('name') || $has('markdown'));
    }

    /**
     * @param array<mixed>|object $row An array, an Eloquent model or any other object with these fields.
     * @return array{name: mixed, id?: mixed, markdown?: mixed, files?: mixed}
     */
    public static function fromRow(array|object $row): array
    {
        $row = $row instanceof stdClass ? get_object_vars($row) : $row;
        $record = ['name' => null];
        try {
            $record['name'] = self::text(self::field($row, 'name'));
            $record['id'] = self::id($row);
            $record['files'] = self::files(self::field($row, 'files'));
            $record['markdown'] = self::text(self::field($row, 'markdown'));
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

    /** @param array<mixed>|object $row */
    private static function field(array|object $row, string $name): mixed
    {
        // data_get() would take longer than the extension does for the whole record, and runs a model's casts twice.
        return match (true) {
            is_array($row) => $row[$name] ?? null,
            $row instanceof Model && $name !== 'files' => $row->getAttribute($name),
            default => data_get($row, $name),
        };
    }

    /**
     * It tells two tenants' rows apart, so that each is logged even if they are broken in the same way.
     *
     * @param array<mixed>|object $row
     */
    private static function id(array|object $row): mixed
    {
        if (is_array($row)) {
            // Its other columns say whose it is, but may be secret.
            unset($row['name'], $row['markdown'], $row['files']);

            return hash('xxh3', implode("\0", array_filter($row, is_scalar(...))));
        }
        if (!$row instanceof Model) {
            return self::field($row, 'id');
        }
        $key = $row->getAttributes()[$row->getKeyName()] ?? null;

        return is_scalar($key) ? "{$row->getConnection()->getDatabaseName()}/{$row->getTable()}/{$key}" : null;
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
