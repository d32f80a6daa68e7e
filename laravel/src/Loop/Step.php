<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Skillet\Laravel\Contracts\Tool;

/** What the model is given beside the history. A conversation's may change from one step to the next. */
final readonly class Step
{
    public string $system;

    /**
     * @param list<string> $system Paragraphs. Empty ones are left out.
     * @param list<Tool> $tools
     */
    public function __construct(
        array $system,
        public array $tools,
    ) {
        $this->system = implode("\n\n", array_filter($system, static fn(string $part): bool => trim($part) !== ''));
    }
}
