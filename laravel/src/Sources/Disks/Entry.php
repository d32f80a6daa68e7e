<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources\Disks;

use Skillet\SkillCatalog;

/**
 * One skill on a disk: an archive, or a folder with a SKILL.md.
 *
 * @mago-expect lint:cyclomatic-complexity
 * @mago-expect lint:kan-defect
 */
final readonly class Entry
{
    public const string SKILL_FILE = '~(?:^|/)SKILL\.md$~Di';

    private const string ARCHIVE = '/\.(?:skill|zip)$/Di';
    private const string SKIPPED = '~(?:^|/)(?:\.|(?:node_modules|vendor|__MACOSX)(?:/|$))~D';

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
        /** @var array<array-key, StoredFile> $files */
        $files = array_column($store->files(), null, 'path');
        ksort($files, SORT_STRING);
        $mains = [];
        foreach ($files as $file) {
            if (preg_match(self::SKILL_FILE, $file->path) === 1) {
                $folder = dirname($file->path);
                $mains[$folder] ??= $files["{$folder}/SKILL.md"] ?? $file;
            }
        }

        $entries = ['skill' => [], 'zip' => [], 'folder' => []];
        $folders = array_key_exists('.', $mains) ? ['.' => []] : [];
        foreach ($files as $file) {
            $folder = self::outermost($mains, $file->path);
            if ($folder !== null) {
                $folders[$folder] ??= [];
                if ($file !== $mains[$folder] && !$file->isLink) {
                    $folders[$folder][substr($file->path, strlen($folder) + 1)] = $file;
                }
                continue;
            }
            $entry = new self($store, $file->path, $file);
            if (($file->isLink || preg_match(self::ARCHIVE, $file->path) === 1) && $entry->overlooked() === null) {
                $entries[str_ends_with($file->path, '.skill') ? 'skill' : 'zip'][] = $entry;
            }
        }
        foreach ($folders as $folder => $bundled) {
            // @mago-expect analysis:redundant-cast A folder named 7 is an integer key.
            $entries['folder'][] = new self($store, (string) $folder, $mains[$folder], $bundled);
        }

        return array_merge(...array_values($entries));
    }

    /** @return array<string, mixed> A stored skill, as the extension takes it. */
    public function record(string $source): array
    {
        $overlooked = $this->overlooked();
        if ($overlooked !== null) {
            return ['folder' => $this->main->path, 'source' => $source, 'skipped' => $overlooked];
        }
        $parent = dirname($this->path);
        $record = ['folder' => $this->fallbackName(), 'source' => $parent === '.' ? $source : "{$source}/{$parent}"];

        return $record
        + match (true) {
            $this->main->isLink => ['skipped' => 'link-refused'],
            $this->files === null => ['archive' => $this->main],
            default => ['markdown' => $this->main, 'spelling' => basename($this->main->path), 'files' => $this->files],
        };
    }

    /** The name that it holds in a catalog, also when it does not load. */
    public function skillName(): ?string
    {
        return $this->overlooked() === null
            ? (new SkillCatalog([$this->record(
                'disk',
            )], requireDescription: false))->names()[0] ?? $this->fallbackName()
            : null;
    }

    /** Without its SKILL.md a folder is no skill, so nobody sees it with half of its files. */
    public function delete(): void
    {
        $this->store->delete($this->main->path);
        if ($this->files !== null) {
            $this->store->deleteFolder($this->path);
        }
    }

    /**
     * The skill's folder that a path is in. A SKILL.md below another is a bundled file.
     *
     * @param array<array-key, StoredFile> $mains By folder.
     */
    private static function outermost(array $mains, string $path): ?string
    {
        $folder = '';
        foreach (explode('/', $path, -1) as $step) {
            if (array_key_exists($folder . $step, $mains)) {
                return $folder . $step;
            }
            $folder .= "{$step}/";
        }

        return null;
    }

    /** The diagnostic's code, if a search of a folder would not come here either. */
    private function overlooked(): ?string
    {
        return match (true) {
            $this->path === '.' => 'source-is-skill',
            preg_match(self::SKIPPED, $this->path) === 1 => 'folder-skipped',
            substr_count($this->path, '/') >= $this->store->depth => 'too-deep',
            default => null,
        };
    }

    private function fallbackName(): string
    {
        return basename($this->files === null ? (string) preg_replace(self::ARCHIVE, '', $this->path) : $this->path);
    }
}
