<?php

declare(strict_types=1);

use App\Ai\Tools\FindOrder;

return [
    'tools' => [FindOrder::class],
];
