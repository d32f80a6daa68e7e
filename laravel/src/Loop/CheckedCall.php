<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Skillet\Laravel\Contracts\NeedsApproval;
use Skillet\Laravel\Contracts\Tool;
use Skillet\Laravel\Messages\Call;
use Skillet\Laravel\Messages\ModelJson;
use Skillet\Laravel\Support\Json;
use stdClass;

/** A call to a tool that exists, with arguments that fit it. */
final readonly class CheckedCall
{
    /** @var array<mixed> */
    public array $arguments;

    public Tool $tool;

    public function __construct(
        private Call $call,
        Tool $tool,
        private stdClass $checked,
    ) {
        $this->tool = $tool instanceof AdaptedTool ? $tool->forCall($call->id) : $tool;
        $this->arguments = ModelJson::toArray($checked);
    }

    /** @param array<mixed> $values */
    public function needsApproval(array $values): bool
    {
        return $this->tool instanceof NeedsApproval && $this->tool->needsApproval($this->arguments, $values);
    }

    /** A person approves the arguments that the tool will get. */
    public function asChecked(): Call
    {
        return $this->call->withArguments(Json::encode($this->checked));
    }
}
