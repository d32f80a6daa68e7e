<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Skillet\Laravel\Contracts\NeedsApproval;
use Skillet\Laravel\Contracts\Tool;

/** It needs approval for any order above 100. */
final class GuardedTool implements Tool, NeedsApproval
{
    public array $refunded = [];

    public function name(): string
    {
        return 'guarded';
    }

    public function description(): string
    {
        return 'Refunds.';
    }

    public function schema(JsonSchema $schema): array
    {
        return ['order' => $schema->integer()->required()];
    }

    public function needsApproval(array $arguments, array $values): bool
    {
        return $arguments['order'] > ($values['free up to'] ?? 100);
    }

    public function handle(array $arguments, array $values): string
    {
        $this->refunded[] = $arguments['order'];

        return "Refunded {$arguments['order']}.";
    }
}
