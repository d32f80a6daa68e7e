<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Closure;
use Illuminate\Contracts\JsonSchema\JsonSchema;
use Skillet\Laravel\Contracts\Tool;

final class SpyTool implements Tool
{
    /** The arguments and values of each call. */
    public array $calls = [];

    public function __construct(
        private readonly string $name = 'refund',
        private readonly ?Closure $work = null,
        private readonly array $required = [],
    ) {}

    public function name(): string
    {
        return $this->name;
    }

    public function description(): string
    {
        return "The {$this->name} tool.";
    }

    public function schema(JsonSchema $schema): array
    {
        return array_map(static fn() => $schema->integer()->required(), array_flip($this->required));
    }

    public function handle(array $arguments, array $values): string
    {
        $this->calls[] = [$arguments, $values];

        return $this->work?->__invoke($arguments) ?? "{$this->name} done";
    }
}
