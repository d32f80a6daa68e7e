<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Illuminate\Contracts\Queue\ShouldQueue;
use Laravel\Ai\Tools\Request;
use RuntimeException;
use Skillet\Laravel\Catalog\LoadedSkills;

/** A queued prompt, which writes down what its model would have got. */
final class RecordSkills implements ShouldQueue
{
    public function __construct(
        private Agent $agent,
        private bool $fails = false,
    ) {}

    public function handle(): void
    {
        $before = count(app(LoadedSkills::class)->names());
        $tools = $this->agent->toolsForPrompt();
        $this->agent->begin($tools);
        $load = static fn($tool) => $tool->handle(new Request(['name' => 'refunds']));
        $seen = ['loaded before' => $before, 'own' => $load($tools[0]), 'kept' => $load(app('kept'))];
        file_put_contents(base_path('seen'), json_encode($seen) . "\n", FILE_APPEND);

        throw_if($this->fails, new RuntimeException('Half-way.'));
    }
}
