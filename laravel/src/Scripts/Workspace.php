<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use InvalidArgumentException;
use RuntimeException;
use Skillet\Laravel\Scripts\Files\TempFolder;
use Skillet\Laravel\Scripts\Files\Tree;
use Skillet\Laravel\Scripts\Files\WorkspacePath;

/** The files that scripts work on: a temporary folder that goes with the object. It follows no link and opens no pipe. */
final class Workspace
{
    /** Not made until it is needed. */
    private ?TempFolder $folder = null;

    /** @internal */
    public static function in(?TempFolder $folder): self
    {
        $workspace = new self();
        $workspace->folder = $folder;

        return $workspace;
    }

    /** @param string|resource $bytes */
    public function put(string $path, mixed $bytes): self
    {
        $file = $this->locate($path);
        if (Tree::type($file) === 'dir') {
            throw new InvalidArgumentException("[{$path}] is a folder in the workspace.");
        }
        Tree::write($file, $bytes, 0o644);

        return $this;
    }

    public function get(string $path): string
    {
        $stream = $this->stream($path);
        $size = fstat($stream)['size'] ?? 0;
        $limit = ini_parse_quantity((string) ini_get('memory_limit'));
        // A script chooses the size. Half leaves room for the copy that any use of the string makes.
        if ($limit > 0 && $size > (($limit - memory_get_usage(true)) / 2)) {
            throw new RuntimeException("File [{$path}] has {$size} bytes, too many for memory_limit. Use stream().");
        }

        return (string) stream_get_contents($stream);
    }

    /** @return resource */
    public function stream(string $path)
    {
        $file = $this->locate($path);
        $stream = Tree::type($file) === 'file' ? fopen($file, 're') : false;

        return $stream === false ? throw new InvalidArgumentException("The workspace has no file [{$path}].") : $stream;
    }

    /** @return list<string> Sorted relative paths. */
    public function files(): array
    {
        $files = $this->folder === null
            ? []
            : iterator_to_array(Tree::files($this->folder->path()), preserve_keys: false);
        sort($files, SORT_STRING);

        return $files;
    }

    /** A file, or a folder with all that it holds. */
    public function delete(string $path): void
    {
        Tree::remove($this->locate($path));
    }

    /** The folder, for a sandbox to mount or copy. */
    public function path(): string
    {
        return ($this->folder ??= TempFolder::create())->path();
    }

    /** @return array{files: array<array-key, string>} The files themselves, since a worker may be another server. Queues take only UTF-8. */
    public function __serialize(): array
    {
        $paths = $this->files();

        return ['files' => array_combine(
            array_map(rawurlencode(...), $paths),
            array_map(fn(string $path): string => base64_encode($this->get($path)), $paths),
        )];
    }

    /** @param array{files: array<array-key, string>} $data */
    public function __unserialize(array $data): void
    {
        foreach ($data['files'] as $path => $bytes) {
            $this->put(rawurldecode((string) $path), (string) base64_decode($bytes, strict: true));
        }
    }

    /** A copy has files of its own. */
    public function __clone(): void
    {
        $original = self::in($this->folder);
        $this->folder = null;
        foreach ($original->files() as $path) {
            $this->put($path, $original->stream($path));
        }
    }

    private function locate(string $path): string
    {
        return WorkspacePath::below($this->path(), $path);
    }
}
