<?php

declare(strict_types=1);

namespace Skillet\Laravel\Contracts;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;
use Stringable;

interface Tool
{
    /** Up to 64 letters, digits, hyphens and underscores. */
    public function name(): string;

    public function description(): string;

    /** @return array<string, Type> */
    public function schema(JsonSchema $schema): array;

    /**
     * @param array<mixed> $arguments From the model, checked against schema().
     * @param array<mixed> $values From the app, such as the tenant. No model or history sees them.
     */
    public function handle(array $arguments, array $values): string|Stringable;
}
