<?php

declare(strict_types=1);

namespace Skillet\Laravel\Rules;

use RuntimeException;
use Skillet\Skill;
use SplFileInfo;
use Symfony\Component\HttpFoundation\File\UploadedFile;

/** A file that is either an archive or a SKILL.md. */
final class SkillUpload
{
    private const int SKILL_FILE_BYTES = 1 << 20;

    public static function isOne(mixed $value): bool
    {
        return $value instanceof UploadedFile ? $value->isValid() : $value instanceof SplFileInfo && $value->isFile();
    }

    public static function read(SplFileInfo $file, ?string $name): Skill
    {
        // One byte past the limit is enough for the extension to refuse it.
        $limit = max(self::SKILL_FILE_BYTES, ini_parse_quantity((string) ini_get('skillet.archive_size')));
        $bytes = file_get_contents($file->getPathname(), length: $limit + 1);
        if ($bytes === false) {
            throw new RuntimeException('The uploaded file cannot be read.');
        }
        // Another kind of archive is told that it is no zip, rather than that it is no text.
        $fileName = $file instanceof UploadedFile ? $file->getClientOriginalName() : $file->getFilename();
        $isArchive =
            str_starts_with($bytes, "PK\x03\x04") || preg_match('/\.(skill|zip|t?gz|tar|7z|rar)$/Di', $fileName) === 1;

        return $isArchive ? Skill::fromArchive($bytes) : Skill::parse($bytes, $name);
    }
}
