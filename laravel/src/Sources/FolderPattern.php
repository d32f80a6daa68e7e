<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Support\Str;
use Override;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Support\Paths;

/** The folders that glob() finds for a path with wildcards, which laravel/ai takes too. */
final readonly class FolderPattern implements Source
{
    /** @param list<string> $folders */
    private function __construct(
        private array $folders,
    ) {}

    /** A folder whose own name has such characters is that folder. So is a pattern with no match, to be reported as missing. */
    public static function orFolder(string $path): self|string
    {
        if ($path === '' || str_contains($path, '://')) {
            return $path;
        }
        // The working directory differs between artisan and a web server.
        $path = $path[0] === '/' ? $path : base_path($path);
        if (strpbrk($path, '*?[') === false || str_contains($path, "\0") || Paths::real($path) !== null) {
            return $path;
        }
        $root = str_starts_with($path, base_path() . '/') ? base_path() : '';
        $folders = Paths::folders($root, rtrim(Str::after($path, $root), '/'));

        return $folders === [] ? $path : new self($folders);
    }

    /** @return list<string> */
    #[Override]
    public function skills(): array
    {
        return $this->folders;
    }
}
