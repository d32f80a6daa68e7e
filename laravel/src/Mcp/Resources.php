<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

use Skillet\SkillCatalog;
use Symfony\Component\Mime\MimeTypes;

/** What a skill:// URI names: an entry, a file or a folder. */
final readonly class Resources
{
    public function __construct(
        private SkillCatalog $catalog,
    ) {}

    /** @return array<string, mixed> */
    public function entry(string $uri): array
    {
        [$served, $path] = $this->locate('skill', $uri);

        return (
            $path === Uri::SKILL_FILE
                ? ['skill' => new Encoded($served->entry)]
                : throw ProtocolError::notServed('skill', $uri)
        );
    }

    /** @return array<string, mixed> */
    public function file(string $uri): array
    {
        [$served, $path] = $this->locate('file', $uri);
        $bytes = $served->read($path) ?? throw ProtocolError::notServed('file', $uri);

        // Matching fails on what is not UTF-8. JSON would spend six bytes on each control character.
        $content = preg_match('/[\x00-\x08\x0B\x0E-\x1F]/u', $bytes) === 0
            ? ['mimeType' => self::type($path) ?? 'text/plain', 'text' => $bytes]
            : ['mimeType' => self::type($path) ?? 'application/octet-stream', 'blob' => base64_encode($bytes)];

        return ['contents' => [['uri' => $uri, ...$content]]];
    }

    /** @return array<string, mixed> */
    public function folder(string $uri): array
    {
        [$served, $path] = $this->locate('folder', $uri);
        $prefix = $path === '' ? '' : "{$path}/";
        $children = [];
        foreach ([Uri::SKILL_FILE, ...$served->paths()] as $file) {
            if (str_starts_with($file, $prefix)) {
                $below = explode('/', substr($file, strlen($prefix)), 2);
                $children[$below[0]] ??= [
                    'uri' => (new Uri($served->skill->name, $prefix . $below[0]))->toString(),
                    'name' => $below[0],
                    'mimeType' => count($below) > 1
                        ? 'inode/directory'
                        : self::type($file) ?? 'application/octet-stream',
                ];
            }
        }

        return (
            $children === [] ? throw ProtocolError::notServed('folder', $uri) : ['resources' => array_values($children)]
        );
    }

    /** @return array{Served, string} */
    private function locate(string $what, string $uri): array
    {
        $parts = Uri::parse($uri) ?? throw ProtocolError::notServed($what, $uri);

        return [
            Served::find($this->catalog, $parts->skill) ?? throw ProtocolError::notServed($what, $uri),
            $parts->path,
        ];
    }

    private static function type(string $path): ?string
    {
        return MimeTypes::getDefault()->getMimeTypes(pathinfo($path, PATHINFO_EXTENSION))[0] ?? null;
    }
}
