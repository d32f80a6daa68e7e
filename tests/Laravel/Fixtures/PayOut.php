<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Laravel\Ai\Approvals\Approval;
use Laravel\Ai\Contracts\Approvable;
use Laravel\Ai\Contracts\Tool;
use Laravel\Ai\Tools\Request;

/** A laravel/ai tool that needs approval above 100. */
final class PayOut implements Tool, Approvable
{
    public array $paid = [];

    public function description(): string
    {
        return 'Pays.';
    }

    public function schema(JsonSchema $schema): array
    {
        return ['amount' => $schema->integer()->required()];
    }

    public function handle(Request $request): string
    {
        $this->paid[] = $request->all()['amount'];

        return 'Paid.';
    }

    public function shouldRequestApproval(Request $request): ?Approval
    {
        return $request->all()['amount'] > 100 ? new Approval() : null;
    }

    public function requireApproval(?string $reason = null): static
    {
        return $this;
    }

    public function withoutApproval(): static
    {
        return $this;
    }
}
