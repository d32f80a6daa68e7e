<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Skillet\Laravel\Contracts\HasStructuredOutput;

final class Verdict extends RefundOrder implements HasStructuredOutput
{
    public function schema(JsonSchema $schema): array
    {
        return ['refund' => $schema->boolean()->required(), 'amount' => $schema->number()->min(0)];
    }
}
