<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Messages\Transcript;
use Skillet\Laravel\Models\ModelRequest;
use Skillet\Laravel\Support\Json;

/** What the model is given beside the history. A conversation's may change from one step to the next. */
final readonly class Step
{
    public string $system;

    /**
     * @param list<string> $system Paragraphs. Empty ones are left out.
     * @param list<Tool> $tools
     * @param Schema|null $output What the answer has to fit.
     */
    public function __construct(
        array $system,
        public array $tools,
        public ?Schema $output = null,
    ) {
        // Some providers take no schema with the request, or do not show it to the model.
        $system[] = $output === null
            ? ''
            : "Give your final answer as one JSON object that fits this schema:\n" . Json::encode($output->definition);
        $this->system = implode("\n\n", array_filter($system, static fn(string $part): bool => trim($part) !== ''));
    }

    public function request(Transcript $transcript, Toolbox $toolbox, RunSetup $setup, bool $mustAnswer): ModelRequest
    {
        return new ModelRequest(
            $this->system,
            $transcript->all(),
            $toolbox->definitions,
            $setup->modelName,
            $setup->options,
            $setup->headers,
            $mustAnswer,
            $this->output?->definition,
        );
    }
}
