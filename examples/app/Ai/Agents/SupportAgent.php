<?php

declare(strict_types=1);

namespace App\Ai\Agents;

use App\Ai\Tools\FindOrder;
use Skillet\Laravel\Conversation;
use Skillet\Laravel\Facades\Skills;
use Skillet\Skill;

/**
 * It runs on Skillet's own loop, so that the example needs no other package.
 * A laravel/ai agent has the same instructions() and skills(), and adds `use Skillet\Laravel\Ai\Promptable;`.
 */
final class SupportAgent
{
    public function instructions(): string
    {
        return 'You answer for a small kitchenware shop. Load the skill that fits before you answer.';
    }

    /** @return list<mixed> */
    public function skills(): array
    {
        return [
            Skills::defaults(),
            // A closure runs only when the catalog is needed, and a view is rendered only when its skill is loaded.
            static fn(): Skill => new Skill(
                'opening-hours',
                'When the shop and its help desk are open. Use when a customer asks to visit or to talk to a person.',
                view('skills.opening-hours', ['today' => now()]),
            ),
        ];
    }

    public function conversation(): Conversation
    {
        return Skills::conversation(
            $this->instructions(),
            $this->skills(),
            tools: [FindOrder::class],
            values: ['customer' => 7],
        );
    }
}
