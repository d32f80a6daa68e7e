<?php

declare(strict_types=1);

namespace Laravel\Ai\Providers\Tools;

class ToolSearch extends ProviderTool
{
    public function __construct(
        public readonly array $tools = [],
        public readonly ?string $strategy = null,
    ) {}

    public function withTools(array $tools): self
    {
        return new self($tools, $this->strategy);
    }
}
