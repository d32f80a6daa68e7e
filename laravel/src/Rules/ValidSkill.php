<?php

declare(strict_types=1);

namespace Skillet\Laravel\Rules;

use Closure;
use Illuminate\Contracts\Validation\ValidationRule;
use Override;
use Skillet\Diagnostic;
use Skillet\Laravel\Support\Extension;
use Skillet\Skill;
use Skillet\SkillException;
use SplFileInfo;

/** Passes the text of a SKILL.md, or an uploaded SKILL.md, .skill or .zip, in which validate() finds no error. */
final readonly class ValidSkill implements ValidationRule
{
    /** @param string|null $name For a text that states no name, where the form has a field for it. */
    public function __construct(
        private ?string $name = null,
    ) {}

    #[Override]
    public function validate(string $attribute, mixed $value, Closure $fail): void
    {
        if (!is_string($value) && !SkillUpload::isOne($value)) {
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

        return is_string($value) ? Skill::parse($value, $name) : SkillUpload::read($value, $name);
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
