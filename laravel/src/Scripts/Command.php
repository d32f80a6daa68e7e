<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use Illuminate\Support\Arr;
use InvalidArgumentException;
use Skillet\Laravel\Support\Settings;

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

    private const array INTERPRETERS = [
        'py' => 'python3',
        'sh' => 'bash',
        'bash' => 'bash',
        'js' => 'node',
        'mjs' => 'node',
        'cjs' => 'node',
        'php' => 'php',
    ];

    /**
     * @return list<string>
     * @throws InvalidArgumentException In words that a model can act on.
     */
    public static function of(string $path, mixed $args): array
    {
        // The path is absolute, so no interpreter takes it for an option, and all that follows it is the script's.
        return [...self::interpreter($path), Script::SKILL_FOLDER . "/{$path}", ...self::arguments($args)];
    }

    /** @return list<string> */
    private static function interpreter(string $path): array
    {
        $interpreters = array_filter(Arr::wrap(config('skills.scripts.interpreters') ?? self::INTERPRETERS));
        $interpreter = Settings::names(Arr::wrap(
            $interpreters[strtolower(pathinfo($path, PATHINFO_EXTENSION))] ?? null,
        ));
        if ($interpreter === []) {
            $known = $interpreters === [] ? 'none' : '.' . implode(', .', array_keys($interpreters));

            throw new InvalidArgumentException("File [{$path}] has no interpreter. These kinds of file run: {$known}.");
        }

        return $interpreter;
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
