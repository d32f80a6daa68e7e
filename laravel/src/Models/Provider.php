<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

use Illuminate\Support\Arr;
use Illuminate\Support\Str;
use SensitiveParameter;
use SensitiveParameterValue;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Support\Settings;

/** Where requests go, and as whom. The URL, the key and the headers may each be a secret, so no dump or trace shows them. */
final readonly class Provider
{
    private const int QUOTED_CHARACTERS = 500;

    /** A shorter header or query value is a label or a version. */
    private const int HIDDEN_FROM_BYTES = 8;

    private SensitiveParameterValue $secrets;

    /**
     * @param array<mixed> $options
     * @param array<mixed> $headers
     */
    public function __construct(
        #[SensitiveParameter]
        string $url,
        public string $model,
        #[SensitiveParameter]
        ?string $key = null,
        public array $options = [],
        #[SensitiveParameter]
        array $headers = [],
    ) {
        $this->secrets = new SensitiveParameterValue([trim($url), trim($key ?? ''), $headers]);
    }

    public static function configured(): self
    {
        return new self(
            Settings::text('model.url'),
            Settings::text('model.name'),
            Settings::text('model.key'),
            Settings::list('model.options'),
            Settings::list('model.headers'),
        );
    }

    /** With what one request puts in the place of this provider's own. */
    public function for(#[SensitiveParameter] ModelRequest $request): self
    {
        [$url, $key, $headers] = $this->secrets();

        return new self(
            $url,
            $request->model ?? $this->model,
            $key,
            array_replace($this->options, $request->options),
            array_replace(array_change_key_case($headers), array_change_key_case($request->headers)),
        );
    }

    /** @throws ModelException */
    public function check(): void
    {
        [$url, $key] = $this->secrets();
        $headers = $this->headers();
        // The HTTP client would refuse a bad key or header with a message that quotes it.
        $problem = match (true) {
            $url === '' || $this->model === ''
                => 'No model is configured. Set SKILLS_MODEL_URL and SKILLS_MODEL_NAME, and SKILLS_MODEL_KEY if the provider needs one.',
            preg_match('~^https?://[^\s/]\S*$~D', $url) !== 1 || parse_url($url) === false
                => "The model's URL must be a base such as https://api.openai.com/v1.",
            preg_match('/[^ -~]/', $key) === 1
                => "The model's key holds a line break or another character that no key has.",
            preg_grep('/^[A-Za-z][\w.-]*$/D', Settings::names(array_keys($headers)), PREG_GREP_INVERT) !== []
                || preg_grep('/[\x00-\x1F\x7F]/', $headers) !== []
                => "The model's headers must be texts of one line, by name, such as ['X-Title' => 'Shop'].",
            array_filter(array_keys($this->options), is_int(...)) !== []
                => "The model's options must be fields by name, such as ['temperature' => 0].",
            default => null,
        };
        if ($problem !== null) {
            throw ModelException::misconfigured($problem);
        }
    }

    /** The base may end in a slash or in the endpoint itself, and Azure's has a query. */
    public function endpoint(): string
    {
        [$url] = $this->secrets();
        $base = Str::before($url, '?');

        return Str::chopEnd(rtrim($base, '/'), '/chat/completions') . '/chat/completions' . substr($url, strlen($base));
    }

    /** @return array<array-key, string> One without a value, as from an unset variable, is left out. */
    public function headers(): array
    {
        [, $key, $headers] = $this->secrets();
        $headers += $key === '' ? [] : ['authorization' => "Bearer {$key}"];

        return array_diff(array_map(static fn(mixed $value): string => trim(implode(
            ', ',
            Settings::names(Arr::wrap($value)),
        )), $headers), ['']);
    }

    /** Providers, proxies and the HTTP client echo secrets, so those go before the text is cut. */
    public function quote(#[SensitiveParameter] string $text): string
    {
        [$url, $key] = $this->secrets();
        $others = [
            ...array_values($this->headers()),
            ...explode('&', strtr((string) parse_url($url, PHP_URL_QUERY), '=', '&')),
            (string) parse_url($url, PHP_URL_USER),
            (string) parse_url($url, PHP_URL_PASS),
        ];
        $others = array_map(static fn(string $value): string => Str::chopStart($value, ['Bearer ', 'Basic ']), $others);
        $forms = [];
        foreach ([
            $key,
            ...array_filter($others, static fn(string $value): bool => strlen($value) >= self::HIDDEN_FROM_BYTES),
        ] as $secret) {
            array_push($forms, $secret, addcslashes($secret, '/"\\'), rawurlencode($secret), rawurldecode($secret));
        }
        $text = strtr($text, array_fill_keys(array_diff($forms, ['']), '[key]'));

        return Str::limit(
            Str::squish(mb_scrub(substr($text, 0, 8 * self::QUOTED_CHARACTERS))),
            self::QUOTED_CHARACTERS,
        );
    }

    /** @return array{string, string, array<string, mixed>} The URL, the key and the headers. */
    private function secrets(): array
    {
        /** @var array{string, string, array<string, mixed>} */
        return $this->secrets->getValue();
    }
}
