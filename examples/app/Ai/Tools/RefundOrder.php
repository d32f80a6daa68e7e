<?php

declare(strict_types=1);

namespace App\Ai\Tools;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Illuminate\Support\Facades\Log;
use Illuminate\Validation\ValidationException;
use Override;
use Skillet\Laravel\Contracts\NeedsApproval;
use Skillet\Laravel\Contracts\Tool;

final class RefundOrder implements Tool, NeedsApproval
{
    #[Override]
    public function name(): string
    {
        return 'RefundOrder';
    }

    #[Override]
    public function description(): string
    {
        return "Refund one of the customer's orders, once the refund policy allows it.";
    }

    #[Override]
    public function schema(JsonSchema $schema): array
    {
        return ['number' => $schema->integer()->required()];
    }

    #[Override]
    public function needsApproval(array $arguments, array $values): bool
    {
        return true;
    }

    #[Override]
    public function handle(array $arguments, array $values): string
    {
        if (FindOrder::of($values['customer'], $arguments['number']) === null) {
            throw ValidationException::withMessages(['number' => 'This customer has no such order.']);
        }
        // Stands in for the payment provider.
        Log::info("Refunded order {$arguments['number']}.");

        return 'Refunded. The money is back within five working days.';
    }
}
