<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

use Stringable;

/** A real temporary folder, removed when the last reference to it goes. */
final class Folder implements Stringable
{
    public readonly string $path;

    public function __construct(array $tree = [])
    {
        $this->path = realpath(sys_get_temp_dir()) . '/skillet-' . bin2hex(random_bytes(6));
        mkdir($this->path);
        $this->write($tree);
    }

    /** The text of a SKILL.md. */
    public static function md(string $frontmatter, string $body = 'Body.'): string
    {
        return "---\n{$frontmatter}\n---\n{$body}\n";
    }

    /** Waits until the cache trusts the stamps of files that were just written. */
    public static function settle(): void
    {
        usleep(30_000);
    }

    /** Each path maps to its bytes, to ['link' => target] or to ['fifo' => true]. */
    public function write(array $tree): self
    {
        foreach ($tree as $path => $content) {
            $file = "{$this->path}/{$path}";
            is_dir(dirname($file)) || mkdir(dirname($file), recursive: true);
            match (true) {
                is_string($content) => file_put_contents($file, $content),
                array_key_exists('link', $content) => symlink($content['link'], $file),
                default => posix_mkfifo($file, 0o600),
            };
        }

        return $this;
    }

    public function remove(string $path): void
    {
        $target = escapeshellarg("{$this->path}/{$path}");
        exec("chmod -R u+rwX {$target} 2>/dev/null; rm -rf {$target}");
    }

    public function __toString(): string
    {
        return $this->path;
    }

    public function __destruct()
    {
        $this->remove('');
    }
}
