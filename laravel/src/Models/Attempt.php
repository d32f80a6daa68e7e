<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Generator;

/** One request, and its reply. */
final class Attempt
{
    /** Once the user has seen some of a reply, a second attempt would show it twice. */
    public bool $hasYielded = false;

    public string $retryAfter = '';

    public function __construct(
        private readonly Transport $transport,
        private readonly Usage $usage,
        private readonly bool $streams,
    ) {}

    /**
     * @return Generator<int, string, mixed, Completion>
     * @throws Failure
     */
    public function send(string $json): Generator
    {
        $response = $this->transport->post($json, $this->streams);
        $this->retryAfter = $response->header('Retry-After');
        $body = $this->transport->bodyOf($response);
        // Some servers answer a request for a stream with a plain reply.
        if ($this->streams && $response->successful() && !str_contains($response->header('Content-Type'), '/json')) {
            $pieces = $this->receive($body);
            yield from $pieces;

            return $pieces->getReturn();
        }
        $text = $body->whole();
        $reply = ChatJson::parse($text, $this->usage, $response->status());
        $this->usage->add($reply->usage ?? null);
        $completion = ChatDecoder::completion(data_get($reply, 'choices.0'), $this->usage, $text);
        if ($this->streams && $completion->content !== '') {
            yield $completion->content;
        }

        return $completion;
    }

    /** @return Generator<int, string, mixed, Completion> */
    private function receive(ResponseBody $body): Generator
    {
        $choice = new StreamedChoice();
        $usage = null;
        $last = '';
        try {
            foreach (EventStream::read($body) as $event) {
                if ($event === '[DONE]') {
                    break;
                }
                $last = $event;
                $chunk = ChatJson::parse($event, $this->usage);
                // Some servers repeat a running total in every chunk.
                $usage = $chunk->usage ?? $usage;
                $before = $choice->bytes;
                $text = $choice->add(data_get($chunk, 'choices.0'));
                $body->ensureWithinLimit($choice->bytes);
                if ($text !== '') {
                    $this->hasYielded = true;
                    yield $text;
                }
                if ($choice->bytes > $before) {
                    $body->extendDeadline();
                }
            }
        } finally {
            $this->usage->add($usage);
        }

        return ChatDecoder::completion($choice->whole(), $this->usage, $last);
    }
}
