<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use Skillet\SkillCatalog;

/** One skill on a disk: an archive, or a folder with a SKILL.md. */
final readonly class Entry
{
    private const string ARCHIVE = '/\.(?:skill|zip)$/Di';

    /**
     * @param StoredFile $main The archive or the SKILL.md.
     * @param array<array-key, StoredFile>|null $files A folder's other files, by their path in it.
     */
    private function __construct(
        private Store $store,
        public string $path,
        private StoredFile $main,
        private ?array $files = null,
    ) {}

    /** @return list<self> What put() writes comes first, so that it wins at once over what it replaces. */
    public static function all(Store $store): array
    {
        $archives = [];
        $folders = [];
        foreach ($store->files() as $file) {
            $steps = explode('/', $file->path, 2);
            if ($file->path[0] === '.' || in_array($steps[0], ['node_modules', 'vendor', '__MACOSX'], strict: true)) {
                continue;
            }
            if (count($steps) === 2) {
                $folders[$steps[0]][$steps[1]] = $file;
                continue;
            }
            if ($file->isLink || preg_match(self::ARCHIVE, $file->path) === 1) {
                $archives[(str_ends_with($file->path, '.skill') ? '1' : '2') . $file->path] = new self(
                    $store,
                    $file->path,
                    $file,
                );
            }
        }
        ksort($archives, SORT_STRING);
        ksort($folders, SORT_STRING);
        $entries = array_values($archives);
        foreach ($folders as $name => $files) {
            $entries[] = self::folder($store, $name, $files);
        }

        return array_values(array_filter($entries));
    }

    /** @return array<string, mixed> A stored skill, as the extension takes it. */
    public function record(string $source): array
    {
        $record = ['folder' => $this->fallbackName(), 'source' => $source];

        return $record
        + match (true) {
            $this->main->isLink => ['link' => true],
            $this->files === null => ['archive' => $this->main],
            default => ['markdown' => $this->main, 'files' => $this->files],
        };
    }

    /** The name that it holds in a catalog, also when it does not load. */
    public function skillName(): string
    {
        return (
            (new SkillCatalog([$this->record('disk')], requireDescription: false))->names()[0] ?? $this->fallbackName()
        );
    }

    /** Without its SKILL.md a folder is no skill, so nobody sees it with half of its files. */
    public function delete(): void
    {
        $this->store->delete($this->main->path);
        if ($this->files !== null) {
            $this->store->deleteFolder($this->path);
        }
    }

    /** @param array<array-key, StoredFile> $files */
    private static function folder(Store $store, int|string $name, array $files): ?self
    {
        $main = $files['SKILL.md'] ?? null;
        if ($main === null) {
            ksort($files, SORT_STRING);
            $main = collect($files)->first(
                static fn(StoredFile $file): bool => strcasecmp($file->path, "{$name}/SKILL.md") === 0,
            );
        }

        return $main === null
            ? null
            : new self(
                $store,
                (string) $name,
                $main,
                array_filter($files, static fn(StoredFile $file): bool => $file !== $main && !$file->isLink),
            );
    }

    private function fallbackName(): string
    {
        return $this->files === null ? (string) preg_replace(self::ARCHIVE, '', $this->path) : $this->path;
    }
}
