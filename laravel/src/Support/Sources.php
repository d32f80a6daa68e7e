<?php

declare(strict_types=1);

namespace Skillet\Laravel\Support;

use Skillet\Laravel\Sources\NativeSource;
use Skillet\Laravel\Sources\Records;
use Closure;
use Generator;
use Laravel\SerializableClosure\Contracts\Serializable as WrappedClosure;
use Laravel\SerializableClosure\SerializableClosure;

/** Every kind of source that an app may give, and the one place where they become what the extension takes. */
final class Sources
{
    /** @param list<mixed> $items Flat, with closures not yet run. */
    private function __construct(
        private bool $withConfigured,
        private array $items,
    ) {}

    /** @param iterable<mixed>|null $sources Null is the configured folders. An empty list is no skills. */
    public static function of(?iterable $sources): self
    {
        return new self($sources === null, iterator_to_array(self::flatten($sources), preserve_keys: false));
    }

    /** @param iterable<mixed> $later */
    public function with(iterable $later): self
    {
        return new self($this->withConfigured, [...$this->items, ...self::flatten($later)]);
    }

    /** @return list<mixed> Folders, skills and records. Runs the closures. */
    public function resolve(): array
    {
        $items = $this->withConfigured ? [...self::flatten(Settings::list('paths')), ...$this->items] : $this->items;

        return iterator_to_array(self::run($items), preserve_keys: false);
    }

    /** @return array{configured: bool, items: list<mixed>} */
    public function __serialize(): array
    {
        $portable = static fn(mixed $item): mixed => match (true) {
            $item instanceof Closure => new SerializableClosure($item),
            // Inside an agent's withTools(), the closure library has put its own wrapper in each closure's place.
            $item instanceof WrappedClosure => new SerializableClosure($item->getClosure()),
            $item instanceof SerializableClosure, is_string($item) => $item,
            default => NativeSource::of($item),
        };

        return ['configured' => $this->withConfigured, 'items' => array_map($portable, $this->items)];
    }

    /** @param array{configured: bool, items: list<mixed>} $data */
    public function __unserialize(array $data): void
    {
        $this->withConfigured = $data['configured'];
        $this->items = $data['items'];
    }

    /**
     * @param iterable<mixed> $items
     * @return Generator<int, mixed>
     */
    private static function run(iterable $items): Generator
    {
        foreach ($items as $item) {
            if ($item instanceof Closure || $item instanceof SerializableClosure) {
                yield from self::run(self::flatten($item()));
                continue;
            }
            yield NativeSource::of($item);
        }
    }

    /** @return Generator<int, mixed> */
    private static function flatten(mixed $sources): Generator
    {
        foreach (is_iterable($sources) && !Records::isOne($sources) ? $sources : [$sources] as $source) {
            // An array with keys is a record, however broken: its fields must never be taken for folders.
            if (is_array($source) ? array_is_list($source) : is_iterable($source) && !Records::isOne($source)) {
                yield from self::flatten($source);
                continue;
            }
            if ($source !== null) {
                yield $source;
            }
        }
    }
}
