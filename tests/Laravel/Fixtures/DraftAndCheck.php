<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Illuminate\Contracts\Config\Repository;
use Skillet\Laravel\Procedures\Procedure;
use Skillet\Laravel\Procedures\ProcedureContext;
use Skillet\Laravel\Result;

/** It takes two turns, and its name needs its constructor. */
final class DraftAndCheck extends Procedure
{
    public function __construct(
        private readonly Repository $config,
    ) {}

    public function name(): string
    {
        return $this->config->get('procedure-name', 'draft');
    }

    public function tools(): array
    {
        return ['refund'];
    }

    public function run(ProcedureContext $context): Result
    {
        $draft = $this->turn($context, "Draft for {$context->arg('to.name', 'anyone')}.");

        return Result::from([$draft, $this->turn($context, $draft->content, 'Check it.')], ['turns' => 2]);
    }

    protected function preamble(): string
    {
        return 'Be brief.';
    }

    protected function procedure(): string
    {
        return 'Draft it.';
    }
}
