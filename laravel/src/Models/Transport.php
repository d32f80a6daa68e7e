<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use GuzzleHttp\Exception\GuzzleException;
use GuzzleHttp\Promise\Create;
use GuzzleHttp\Psr7\DroppingStream;
use GuzzleHttp\Psr7\Utils as Streams;
use GuzzleHttp\Utils;
use Illuminate\Http\Client\ConnectionException;
use Illuminate\Http\Client\RequestException;
use Illuminate\Http\Client\Response;
use Illuminate\Support\Facades\Http;
use InvalidArgumentException;
use Psr\Http\Message\RequestInterface;
use Psr\Http\Message\ResponseInterface;
use Psr\Http\Message\StreamInterface;
use Skillet\Laravel\Support\Settings;

/** Sends a request through Laravel's HTTP client. The client's exceptions hold the key, so none is passed on. */
final class Transport
{
    private readonly int $maxBytes;

    private readonly float $timeout;

    private ?StreamInterface $withheld = null;

    public function __construct(
        private readonly Provider $provider,
    ) {
        $this->maxBytes = min(Settings::integer('model.max_reply_bytes', 8 * 1024 * 1024), PHP_INT_MAX - 1);
        $this->timeout = Settings::number('model.timeout', 60);
    }

    /** @throws Failure */
    public function post(string $json, bool $streams): Response
    {
        $request = Http::acceptJson()
            ->withBody($json)
            ->replaceHeaders($this->provider->headers())
            ->withoutRedirecting()
            ->timeout($this->timeout)
            ->withOptions(['stream' => $streams]);
        // A full sink ends the download. It goes in below the client, since Http::fake() cannot write to one.
        $sink = new DroppingStream(Streams::streamFor(), $this->maxBytes + 1);
        $handler = ($streams ? null : Overlap::handler()) ?? Utils::chooseHandler();
        $request->setHandler(fn(RequestInterface $sent, array $options): mixed => (
            $streams
                ? Create::promiseFor($handler($sent, $options))->then($this->withhold(...))
                : $handler($sent, ['sink' => $sink] + $options)
        ));

        try {
            return $request->post($this->provider->endpoint());
        } catch (RequestException $failure) {
            // An error whose body broke off.
            return $failure->response;
        } catch (ConnectionException|GuzzleException|InvalidArgumentException $failure) {
            throw (int) $sink->getSize() > $this->maxBytes
                ? Failure::tooLarge($this->maxBytes)
                : Failure::unreachable($failure->getMessage());
        }
    }

    public function bodyOf(Response $response): ResponseBody
    {
        return new ResponseBody(
            $this->withheld ?? $response->toPsrResponse()->getBody(),
            $this->maxBytes,
            $this->timeout,
        );
    }

    /** A stream can be read once, and a listener or middleware of the app's that logs responses would use it up. */
    private function withhold(ResponseInterface $response): ResponseInterface
    {
        $this->withheld = $response->getBody();

        return $response->withBody(Streams::streamFor());
    }
}
