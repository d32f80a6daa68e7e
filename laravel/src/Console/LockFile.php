<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Illuminate\Support\Facades\File;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\SkillException;

/** The skills-lock.json of `npx skills`, held against the skills that it pins. */
final readonly class LockFile
{
    private const int VERSION = 2;

    private function __construct(
        private string $path,
    ) {}

    /** @return list<Finding> Nothing where the app has no such file. */
    public static function drift(SkillCatalog $catalog): array
    {
        $lock = new self(base_path('skills-lock.json'));

        return is_file($lock->path) ? $lock->check($catalog) : [];
    }

    /** @return list<Finding> */
    private function check(SkillCatalog $catalog): array
    {
        $lock = is_readable($this->path)
            ? json_decode(ltrim(File::get($this->path), "\u{FEFF}"), associative: true)
            : null;
        $pinned = data_get($lock, 'skills');
        if (!is_array($pinned)) {
            return [$this->unusable(
                'It cannot be read as JSON with a map of skills.',
                'Mend it, or restore it from version control.',
            )];
        }
        if (data_get($lock, 'version') !== self::VERSION) {
            return [$this->unusable(
                'Only version 2 of the lock file can be checked.',
                'Run npx skills update, which migrates version 1.',
            )];
        }
        $findings = [];
        foreach ($pinned as $name => $entry) {
            $findings[] = $this->compare((string) $name, data_get($entry, 'computedHash'), $catalog);
        }

        return array_values(array_filter($findings));
    }

    private function compare(string $name, mixed $hash, SkillCatalog $catalog): ?Finding
    {
        if (!is_string($hash) || $hash === '') {
            return $this->unusable(
                "Skill [{$name}] has no computedHash, so it cannot be checked.",
                'Add it again with npx skills add.',
            );
        }
        $folder = self::installedAt($name);
        $drifted = fn(string $how, ?string $path): Finding => new Finding(
            'lock-drift',
            'warning',
            $path ?? $this->path,
            null,
            "Skill [{$name}] {$how}",
            'Restore it, or pin what it is now with npx skills add.',
        );
        try {
            // The installed copy is what was pinned. Another source's skill of that name may override it on purpose.
            $skill = is_dir($folder) ? Skill::fromDirectory($folder) : $catalog->get($name);

            return match (true) {
                $skill === null => $drifted('is in skills-lock.json, but is not installed.', null),
                $skill->digest() !== $hash => $drifted('has changed since skills-lock.json was written.', $skill->path),
                default => null,
            };
        } catch (SkillException $failure) {
            return $drifted(
                "cannot be held against skills-lock.json. {$failure->diagnostic?->cause}",
                $failure->diagnostic?->path,
            );
        }
    }

    /** As that tool names the folder. */
    private static function installedAt(string $name): string
    {
        $folder = trim((string) preg_replace('/[^a-z0-9._]+/', '-', strtolower($name)), '.-');

        return base_path('.agents/skills/' . ($folder === '' ? 'unnamed-skill' : $folder));
    }

    private function unusable(string $cause, string $remedy): Finding
    {
        return new Finding('lock-unusable', 'warning', $this->path, null, $cause, $remedy);
    }
}
