<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Skillet\Laravel\FinishReason;
use Skillet\Laravel\Messages\Call;
use Skillet\Laravel\Messages\Message;

/** A model's reply on one step. */
final readonly class Completion
{
    /** No reply costs more, and no run can add up enough of these to overflow. */
    public const int MAX_TOKENS = 1_000_000_000;

    /** @var list<Call> */
    public array $calls;

    /**
     * @param array<RequestedCall|Call> $calls
     * @param int $cachedTokens The part of the input that the provider had cached.
     * @param string|null $providerState Whatever the provider wants back with this message. The history keeps it unread.
     * @mago-expect lint:excessive-parameter-list Plain data, built with named arguments.
     */
    public function __construct(
        public string $content = '',
        array $calls = [],
        public FinishReason $finishReason = FinishReason::Stop,
        public int $inputTokens = 0,
        public int $outputTokens = 0,
        public int $cachedTokens = 0,
        public ?string $providerState = null,
    ) {
        $byId = [];
        foreach ($calls as $call) {
            // Each result and each approval has to name one call, and some servers repeat an id.
            $id = array_key_exists($call->id, $byId) ? '' : $call->id;
            $call = new Call($id, $call->name, $call->arguments, $call->providerState);
            $byId[$call->id] = $call;
        }
        $this->calls = array_values($byId);
    }

    public function message(): Message
    {
        $calls = array_map(static fn(Call $call): Call => $call->forHistory(), $this->calls);

        return new Message('assistant', $this->content, $calls, providerState: $this->providerState);
    }
}
