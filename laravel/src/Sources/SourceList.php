<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Closure;
use Generator;
use Laravel\SerializableClosure\Contracts\Serializable as WrappedClosure;
use Laravel\SerializableClosure\SerializableClosure;
use Override;
use Skillet\Laravel\Contracts\Source;

/** Every kind of source that an app may give, and the one place where they become what the extension takes. */
final class SourceList implements Source
{
    /** @param list<mixed> $items Flat, with closures not yet run. */
    private function __construct(
        private bool $withConfigured,
        private array $items,
    ) {}

    /** @param iterable<mixed>|object|null $sources Null is the configured folders. An empty list is no skills. */
    public static function of(iterable|object|null $sources): self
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
        return iterator_to_array(self::run([$this]), preserve_keys: false);
    }

    /** @return list<mixed> */
    #[Override]
    public function skills(): array
    {
        return $this->withConfigured ? [app(DefaultSources::class), ...$this->items] : $this->items;
    }

    /** @return array{configured: bool, items: list<mixed>} */
    public function __serialize(): array
    {
        $portable = static fn(mixed $item): mixed => match (true) {
            $item instanceof Closure => new SerializableClosure($item),
            // Inside an agent's withTools(), the closure library has put its own wrapper in each closure's place.
            $item instanceof WrappedClosure => new SerializableClosure($item->getClosure()),
            $item instanceof SerializableClosure, $item instanceof Source, is_string($item) => $item,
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
            if ($item instanceof Source) {
                yield from self::run(self::flatten($item->skills()));
                continue;
            }
            yield from $item instanceof StoredSkills ? $item->skills : [NativeSource::of($item)];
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
