<?php

declare(strict_types=1);

namespace Skillet\Laravel\Rules;

use Closure;
use Illuminate\Contracts\Validation\ValidationRule;
use Override;
use RuntimeException;
use Skillet\Diagnostic;
use Skillet\Laravel\Support\Extension;
use Skillet\Skill;
use Skillet\SkillException;
use SplFileInfo;
use Symfony\Component\HttpFoundation\File\UploadedFile;

/**
 * Passes the text of a SKILL.md, or an uploaded SKILL.md, .skill or .zip, in which validate() finds no error.
 *
 * @mago-expect lint:cyclomatic-complexity
 */
final readonly class ValidSkill implements ValidationRule
{
    private const int SKILL_FILE_BYTES = 1 << 20;

    /** @param string|null $name For a text that states no name, where the form has a field for it. */
    public function __construct(
        private ?string $name = null,
    ) {}

    #[Override]
    public function validate(string $attribute, mixed $value, Closure $fail): void
    {
        if (!is_string($value) && !self::isFile($value)) {
            $fail('The :attribute field must be the text of a SKILL.md, or a .md, .skill or .zip file.');

            return;
        }
        try {
            /** @var string|SplFileInfo $value */
            $problems = self::read($value, $this->name)->validate();
        } catch (SkillException $failure) {
            $fail(self::message($failure->diagnostic ?? throw $failure));

            return;
        }
        foreach ($problems as $problem) {
            // The name of an upload's folder is not kept.
            if ($problem->severity === 'error' && $problem->code !== 'name-mismatch') {
                $fail(self::message($problem));
            }
        }
    }

    /**
     * The skill in a value that has passed.
     *
     * @throws SkillException
     */
    public static function read(string|SplFileInfo $value, ?string $name = null): Skill
    {
        Extension::ensure();

        return is_string($value) ? Skill::parse($value, $name) : self::readFile($value, $name);
    }

    private static function isFile(mixed $value): bool
    {
        return $value instanceof UploadedFile ? $value->isValid() : $value instanceof SplFileInfo && $value->isFile();
    }

    private static function readFile(SplFileInfo $file, ?string $name): Skill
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

    /** A skill in memory has no path but one inside its archive. */
    private static function message(Diagnostic $problem): string
    {
        $place = implode(', ', array_filter([
            $problem->path,
            $problem->line === null ? null : "line {$problem->line}",
        ]));

        return $place === ''
            ? $problem->message
            : ($problem->path === null ? "On {$place}" : $place) . ": {$problem->message}";
    }
}
