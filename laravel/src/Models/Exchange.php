<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Generator;
use GuzzleHttp\Exception\GuzzleException;
use Illuminate\Http\Client\ConnectionException;
use Illuminate\Http\Client\RequestException;
use Illuminate\Http\Client\Response;
use Illuminate\Support\Facades\Http;
use InvalidArgumentException;
use Skillet\Laravel\Support\Settings;

/** One attempt: a request over HTTP, and its reply. The client's exceptions hold the key, so none is passed on. */
final class Exchange
{
    /** Once the user has seen some of a reply, a second attempt would show it twice. */
    public bool $hasYielded = false;

    public string $retryAfter = '';

    private readonly int $maxBytes;

    private readonly float $timeout;

    public function __construct(
        private readonly Provider $provider,
        private readonly Usage $usage,
        private readonly bool $streams,
    ) {
        $this->maxBytes = Settings::integer('model.max_reply_bytes', 8 * 1024 * 1024);
        $this->timeout = Settings::number('model.timeout', 60);
    }

    /**
     * @return Generator<int, string, mixed, Completion>
     * @throws Failure
     */
    public function send(string $json): Generator
    {
        $response = $this->post($json);
        $this->retryAfter = $response->header('Retry-After');
        $body = new ResponseBody($response->toPsrResponse()->getBody(), $this->maxBytes, $this->timeout);
        // Some servers answer a request for a stream with a plain reply.
        if ($this->streams && $response->successful() && !str_contains($response->header('Content-Type'), '/json')) {
            return yield from $this->receive($body);
        }
        $text = $body->whole();
        $reply = ChatDecoder::parse($text, $this->usage, $response->status());
        $this->usage->add($reply->usage ?? null);

        return ChatDecoder::completion(data_get($reply, 'choices.0'), $this->usage, $text);
    }

    /** @return Generator<int, string, mixed, Completion> */
    private function receive(ResponseBody $body): Generator
    {
        $choice = new StreamedChoice();
        $usage = null;
        $last = '';
        try {
            foreach ($body->events() as $event) {
                if ($event === '[DONE]') {
                    break;
                }
                $last = $event;
                $chunk = ChatDecoder::parse($event, $this->usage);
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

    private function post(string $json): Response
    {
        $isTooLarge = false;
        $watch = function (int|float $expected, int|float $received) use (&$isTooLarge): void {
            $isTooLarge = max($expected, $received) > $this->maxBytes;
            if ($isTooLarge) {
                throw Failure::tooLarge($this->maxBytes);
            }
        };
        $request = Http::acceptJson()
            ->withBody($json)
            ->replaceHeaders($this->provider->headers())
            ->withoutRedirecting()
            ->timeout($this->timeout)
            ->withOptions($this->streams ? ['stream' => true] : ['progress' => $watch]);

        try {
            return ($this->streams ? $request : $request->setHandler(Overlap::handler()))->post(
                $this->provider->endpoint(),
            );
        } catch (RequestException $failure) {
            // An error whose body broke off.
            return $failure->response;
        } catch (ConnectionException|GuzzleException|InvalidArgumentException $failure) {
            throw $isTooLarge ? Failure::tooLarge($this->maxBytes) : Failure::unreachable($failure->getMessage());
        }
    }
}
