<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use SensitiveParameter;
use Skillet\Laravel\Contracts\Model;

/** What the app gives a run, and what a conversation hands on to its agents and procedures. */
final readonly class RunSetup
{
    /**
     * @param array<mixed> $values
     * @param Model|null $driver Null for the container's.
     * @param string|null $modelName Null for the driver's own.
     * @param array<string, mixed> $options
     * @param array<string, string> $headers
     */
    public function __construct(
        public array $values = [],
        public ?Model $driver = null,
        public ?string $modelName = null,
        public array $options = [],
        public array $headers = [],
    ) {}

    /**
     * @param array<mixed> $values
     * @param array<string, mixed> $options
     * @param array<string, string> $headers
     */
    public static function of(
        array $values,
        string|Model|null $model,
        array $options,
        #[SensitiveParameter]
        array $headers,
    ): self {
        return is_string($model)
            ? new self($values, null, $model, $options, $headers)
            : new self($values, $model, null, $options, $headers);
    }

    /** What was meant for one provider never goes to another. */
    public function over(?self $base): self
    {
        $values = $this->values + ($base->values ?? []);
        if ($base === null || $this->driver !== null && $this->driver !== $base->driver) {
            return new self($values, $this->driver, $this->modelName, $this->options, $this->headers);
        }

        return new self(
            $values,
            $base->driver,
            $this->modelName ?? $base->modelName,
            array_replace($base->options, $this->options),
            array_replace($base->headers, $this->headers),
        );
    }
}
