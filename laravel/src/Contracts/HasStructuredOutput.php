<?php

declare(strict_types=1);

namespace Skillet\Laravel\Contracts;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\JsonSchema\Types\Type;

/** On a procedure. Its Result's `data` then fits this schema. */
interface HasStructuredOutput
{
    /** @return array<string, Type> */
    public function schema(JsonSchema $schema): array;
}
