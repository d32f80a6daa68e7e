<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Http\Client\ConnectionException;
use Illuminate\Http\Client\RequestException;
use Illuminate\Http\Client\Response;
use Illuminate\Support\Facades\Http;
use Illuminate\Support\Str;
use Override;
use SensitiveParameter;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Support\Settings;

/**
 * OpenAI-compatible Chat Completions, on Laravel's HTTP client.
 * The key is never an argument or a property, and the client's exceptions are never chained: they hold the request.
 */
final class ChatCompletions implements Model
{
    private const int QUOTED_CHARACTERS = 500;

    public static function isConfigured(): bool
    {
        return Settings::text('model.url') !== '' && Settings::text('model.name') !== '';
    }

    #[Override]
    public function complete(ModelRequest $request): Completion
    {
        $model = $request->model ?? Settings::text('model.name');
        $this->check($model);

        try {
            $response = $this->post(ChatEncoder::encode($request, $model));
        } catch (ConnectionException $failure) {
            throw ModelException::unreachable($this->quote($failure->getMessage()));
        } catch (RequestException $failure) {
            // An error whose body broke off.
            $response = $failure->response;
        }

        $body = $response->json();
        $completion = $response->successful() ? ChatDecoder::completion($body) : null;
        if ($completion !== null) {
            return $completion;
        }
        $said = $this->quote(ChatDecoder::error($body) ?? $response->body());

        throw $response->successful()
            ? ModelException::unreadable($response->status(), $said)
            : ModelException::refused($response->status(), $said, Retries::isTransient($response));
    }

    private function check(string $model): void
    {
        $url = Settings::text('model.url');
        $problem = match (true) {
            $url === '' || $model === ''
                => 'No model is configured. Set SKILLS_MODEL_URL and SKILLS_MODEL_NAME, and SKILLS_MODEL_KEY if the provider needs one.',
            preg_match('~^https?://[^\s/]\S*$~D', $url) !== 1 || parse_url($url) === false
                => "The model's URL must be a base such as https://api.openai.com/v1.",
            // The HTTP client would refuse it with a message that quotes it.
            preg_match('/[^ -~]/', Settings::text('model.key')) === 1
                => "The model's key holds a line break or another character that no key has.",
            default => null,
        };
        if ($problem !== null) {
            throw ModelException::misconfigured($problem);
        }
    }

    private function post(string $json): Response
    {
        $key = Settings::text('model.key');
        $timeout = Settings::number('model.timeout', 60);

        return Http::withHeaders($key === '' ? [] : ['Authorization' => "Bearer {$key}"])
            ->acceptJson()
            ->withoutRedirecting()
            ->timeout($timeout)
            ->retry(
                1 + Settings::integer('model.retries', 2),
                Retries::milliseconds(...),
                Retries::shouldRetry(...),
                throw: false,
            )
            ->withBody($json)
            ->post($this->endpoint());
    }

    /** The base may end in a slash or in the endpoint itself, and Azure's has a query. */
    private function endpoint(): string
    {
        $url = Settings::text('model.url');
        $base = Str::before($url, '?');

        return Str::chopEnd(rtrim($base, '/'), '/chat/completions') . '/chat/completions' . substr($url, strlen($base));
    }

    /** Providers and proxies echo the key, so it goes before the text is cut. */
    private function quote(#[SensitiveParameter] string $text): string
    {
        $key = Settings::text('model.key');
        $text = str_replace([$key, addcslashes($key, '/"\\'), rawurlencode($key)], '[key]', $text);

        return Str::limit(
            Str::squish(mb_scrub(substr($text, 0, 8 * self::QUOTED_CHARACTERS))),
            self::QUOTED_CHARACTERS,
        );
    }
}
