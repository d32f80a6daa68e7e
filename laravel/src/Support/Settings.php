<?php

declare(strict_types=1);

namespace Skillet\Laravel\Support;

use Illuminate\Support\Arr;
use Illuminate\Support\Facades\Config;
use InvalidArgumentException;

/** config/skills.php, read anew on each use. A value from .env is a string, so each is converted. */
final class Settings
{
    /** Through the facade, since config() asks the container each time, which costs more than a cached catalog. */
    public static function get(string $key): mixed
    {
        return Config::get("skills.{$key}");
    }

    /**
     * PHP turns an all-digit name into an integer wherever it was an array's key.
     *
     * @param array<mixed> $names
     * @return list<string>
     */
    public static function names(array $names): array
    {
        return array_values(array_map(strval(...), array_filter($names, is_scalar(...))));
    }

    /** @return array<mixed> */
    public static function list(string $key): array
    {
        return Arr::wrap(self::get($key));
    }

    public static function flag(string $key, bool $default): bool
    {
        return filter_var(self::get($key) ?? $default, FILTER_VALIDATE_BOOL);
    }

    public static function text(string $key): string
    {
        return trim((string) filter_var(self::get($key)));
    }

    public static function number(string $key, float $default): float
    {
        $text = self::text($key);
        $number = filter_var($text === '' ? $default : $text, FILTER_VALIDATE_FLOAT);
        if ($number === false || $number < 0) {
            throw new InvalidArgumentException("The setting skills.{$key} must be a number, and not below zero.");
        }

        return $number;
    }

    /** An integer is kept as it is, since a float cannot hold PHP_INT_MAX. */
    public static function integer(string $key, int $default): int
    {
        $value = self::get($key);

        return is_int($value) && $value >= 0 ? $value : (int) self::number($key, $default);
    }
}
