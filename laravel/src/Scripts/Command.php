<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use Illuminate\Support\Arr;
use Illuminate\Support\Str;
use InvalidArgumentException;
use Skillet\Laravel\Support\Settings;
use Skillet\Skill;

/**
 * A bundled file and its arguments, as the words of a command.
 *
 * @internal
 */
final class Command
{
    /** Linux takes 128 KiB in one argument, and the same for all wherever the stack is small. */
    private const int MAX_BYTES = 100_000;

    /** What the kernel needs for an argument beside its text. */
    private const int BYTES_EACH = 9;

    /**
     * @return list<string>
     * @throws InvalidArgumentException In words that a model can act on.
     */
    public static function of(Skill $skill, string $path, mixed $args): array
    {
        // The path is absolute, so no interpreter takes it for an option, and all that follows it is the script's.
        return [...self::interpreter($skill, $path), Script::SKILL_FOLDER . "/{$path}", ...self::arguments($args)];
    }

    /** @return list<string> */
    private static function interpreter(Skill $skill, string $path): array
    {
        $interpreters = array_map(static fn(mixed $words): array => Settings::names(Arr::wrap(
            $words,
        )), array_filter(Arr::wrap(Settings::get('scripts.interpreters') ?? Script::INTERPRETERS)));
        $extension = strtolower(pathinfo($path, PATHINFO_EXTENSION));
        $interpreter = $extension === ''
            ? self::namedInFirstLine($skill->bytes($path), $interpreters)
            : $interpreters[$extension] ?? null;
        if ($interpreter === null) {
            $known = $interpreters === [] ? 'none' : '.' . implode(', .', array_keys($interpreters));

            throw new InvalidArgumentException("File [{$path}] has no interpreter. These kinds of file run: {$known}.");
        }

        return $interpreter;
    }

    /**
     * A `#!` line only chooses among the app's interpreters, whatever folder, version and options it names.
     *
     * @param array<list<string>> $interpreters
     * @return list<string>|null
     */
    private static function namedInFirstLine(string $script, array $interpreters): ?array
    {
        $named = Str::match('~^(?:\xEF\xBB\xBF)?#! *(?:\S*/env +(?:-S +)?)?(?:\S*/)?([a-z]+)[\d.]*\s~', $script);

        return $interpreters[$named] ?? Arr::first(
            $interpreters,
            static fn(array $words): bool => rtrim(basename($words[0] ?? ''), '0..9.') === $named,
        );
    }

    /** @return list<string> */
    private static function arguments(mixed $args): array
    {
        $isWord = static fn(mixed $arg): bool => is_string($arg) || is_int($arg) || is_float($arg);
        if (!is_array($args) || !Arr::every($args, $isWord) || array_filter(array_keys($args), is_string(...)) !== []) {
            throw new InvalidArgumentException('The args must be a list of strings, such as ["--out", "report.md"].');
        }
        $words = Settings::names($args);
        $text = implode('', $words);
        if (str_contains($text, "\0")) {
            throw new InvalidArgumentException('An argument cannot hold a NUL byte.');
        }
        if ((strlen($text) + (count($words) * self::BYTES_EACH)) > self::MAX_BYTES) {
            throw new InvalidArgumentException(
                'The args are over ' . self::MAX_BYTES . ' bytes. Pass large input as a file.',
            );
        }

        return $words;
    }
}
