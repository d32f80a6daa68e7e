<?php

declare(strict_types=1);

namespace App\Ai\Tools;

use Illuminate\Contracts\JsonSchema\JsonSchema;
use Override;
use Skillet\Laravel\Contracts\Tool;

final class FindOrder implements Tool
{
    /** Stands in for the shop's database. */
    private const array ORDERS = [
        1042 => ['customer' => 7, 'item' => 'Cast-iron skillet', 'category' => 'cookware', 'days_since_delivery' => 12],
        1043 => ['customer' => 8, 'item' => 'Engraved knife', 'category' => 'personalised', 'days_since_delivery' => 3],
    ];

    #[Override]
    public function name(): string
    {
        return 'FindOrder';
    }

    #[Override]
    public function description(): string
    {
        return "Look up one of the customer's orders by its number.";
    }

    #[Override]
    public function schema(JsonSchema $schema): array
    {
        return ['number' => $schema->integer()->required()];
    }

    #[Override]
    public function handle(array $arguments, array $values): string
    {
        $order = self::of($values['customer'] ?? null, $arguments['number']);

        return $order === null ? 'This customer has no such order.' : collect($order)->except('customer')->toJson();
    }

    /** The customer comes from the app, so the model cannot ask for someone else's order. */
    public static function of(?int $customer, int $number): ?array
    {
        $order = self::ORDERS[$number] ?? null;

        return $order !== null && $order['customer'] === $customer ? $order : null;
    }
}
