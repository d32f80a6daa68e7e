<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Skillet\Skill;

final readonly class TenantAgent
{
    public function __construct(
        private SkillRow $tenant,
    ) {}

    public function skills(): array
    {
        return [new Skill("for-{$this->tenant->name}", 'A tenant of its own.', 'Body.')];
    }
}
