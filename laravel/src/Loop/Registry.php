<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Error;
use InvalidArgumentException;
use ReflectionClass;
use Skillet\Laravel\Support\Settings;

/** Classes by the name that their instances give, from the config and from service providers. The last of a name wins. */
abstract class Registry
{
    /** @var list<object|string> */
    private array $added = [];

    /** @var array<string, string> */
    private array $namesByClass = [];

    abstract protected function configKey(): string;

    abstract protected function nameOf(object $instance): string;

    /** @param array<object|string> $entries */
    public function add(array $entries): void
    {
        $this->added = self::distinct([...$this->added, ...array_values($entries)]);
    }

    /** Whether this very instance is registered, and so serves every request of the process. */
    public function holds(object $instance): bool
    {
        return in_array(
            $instance,
            [...array_values(Settings::list($this->configKey())), ...$this->added],
            strict: true,
        );
    }

    /** @return array<array-key, object|string> */
    public function byName(): array
    {
        $entries = [];
        /** @var object|string $entry */
        foreach ([...array_values(Settings::list($this->configKey())), ...$this->added] as $entry) {
            $entries[$this->name($entry)] = $entry;
        }

        return $entries;
    }

    public function name(object|string $entry): string
    {
        return is_object($entry) ? $this->nameOf($entry) : ($this->namesByClass[$entry] ??= $this->peek($entry));
    }

    /**
     * @param iterable<object|string> $entries
     * @return list<object|string>
     */
    protected static function distinct(iterable $entries): array
    {
        $distinct = [];
        foreach ($entries as $entry) {
            // In brackets, so that an all-digit name is never taken for an object's id.
            $distinct[is_object($entry) ? spl_object_id($entry) : "[{$entry}]"] = $entry;
        }

        return array_values($distinct);
    }

    /** Each use gets an instance of its own, so that none keeps one request's state for the next. */
    protected function build(object|string $entry): object
    {
        return is_object($entry) ? $entry : app($entry);
    }

    /** A name is nearly always a literal, which needs neither the constructor nor what it depends on. */
    private function peek(string $class): string
    {
        if (!class_exists($class)) {
            throw new InvalidArgumentException(
                "[{$class}] is listed among Skillet's {$this->configKey()}, but is not a class.",
            );
        }
        try {
            return $this->nameOf(self::unbuilt($class) ?? $this->build($class));
        } catch (Error) {
            return $this->nameOf($this->build($class));
        }
    }

    /**
     * An instance that throws an Error rather than give a property that the constructor might have set.
     *
     * @param class-string $class
     */
    private static function unbuilt(string $class): ?object
    {
        if (app()->bound($class)) {
            return null;
        }
        $reflection = new ReflectionClass($class);
        if (PHP_VERSION_ID >= 80_400) {
            // @mago-expect analysis:unavailable-method
            return $reflection->newLazyGhost(static fn(): never => throw new Error('It needs its constructor.'));
        }
        $blank = $reflection->newInstanceWithoutConstructor();

        return get_mangled_object_vars($blank) === [] ? $blank : null;
    }
}
