<?php

declare(strict_types=1);

namespace Skillet;

use Stringable;

/** One skill: a folder with a SKILL.md, or the same held in memory. */
final class Skill
{
    public readonly string $name;

    /** One line, with white space squished. */
    public readonly string $description;

    /** The body, trimmed, with LF line ends. Read or rendered on first use. */
    public readonly string $instructions;

    /** The skill's folder, with no trailing slash. */
    public readonly ?string $path;

    /**
     * A Stringable, such as a Blade view, is rendered only when used.
     *
     * @param array<array-key, string|Stringable> $files
     * @param array<array-key, mixed> $frontmatter
     * @throws SkillException When the name is blank or a text is not UTF-8.
     */
    public function __construct(
        string $name,
        string $description,
        string|Stringable $instructions,
        array $files = [],
        ?string $path = null,
        array $frontmatter = [],
    ) {}

    /** @throws SkillException */
    public static function fromDirectory(string $directory): Skill {}

    /**
     * @param string|null $name Stands in for the folder's name.
     * @throws SkillException
     */
    public static function parse(string $markdown, ?string $name = null): Skill {}

    /**
     * @param string $bytes A .zip or .skill with one skill. It is unpacked in memory.
     * @throws SkillException
     */
    public static function fromArchive(string $bytes): Skill {}

    /**
     * @return array<array-key, mixed>
     * @throws SkillException When the file can no longer be read.
     */
    public function frontmatter(): array {}

    /**
     * @return list<string>
     * @throws SkillException When the file can no longer be read.
     */
    public function allowedTools(): array {}

    /** False when the skill says `disable-model-invocation: true`. */
    public function isModelInvocable(): bool {}

    /** False when the skill says `user-invocable: false`. */
    public function isUserInvocable(): bool {}

    /**
     * @return list<string> Sorted relative paths.
     * @throws SkillException When the folder cannot be listed for now.
     */
    public function files(): array {}

    /** @throws SkillException */
    public function read(string $path): string {}

    /**
     * SKILL.md or a file that files() lists, raw.
     *
     * @throws SkillException
     */
    public function bytes(string $path): string {}

    /**
     * @return array<array-key, array{size: int, sha256: string}> SKILL.md and each file that files() lists, by path.
     * @throws SkillException
     */
    public function manifest(): array {}

    /**
     * The computedHash of skills-lock.json. It covers withheld files too.
     *
     * @throws SkillException
     */
    public function digest(): string {}

    /**
     * @return array<string, string> The text of each JSON file in evals/, by path.
     * @throws SkillException
     */
    public function evals(): array {}

    /**
     * A .skill with the files of manifest(). The same files give the same bytes.
     *
     * @throws SkillException
     */
    public function toArchive(): string {}

    /**
     * The <skill_content> text, read anew on each call.
     *
     * @throws SkillException
     */
    public function render(): string {}

    /**
     * The same with $ARGUMENTS, $ARGUMENTS[n] and declared arguments filled. A body that has none is followed by "ARGUMENTS: …".
     *
     * @param array<array-key, string|int>|null $values By name or position. They stand in for the words of $arguments, and nothing is appended.
     * @throws SkillException
     */
    public function renderWith(string $arguments, ?array $values = null): string {}

    /** @return list<Diagnostic> */
    public function validate(): array {}

    /** @return array<string, mixed> */
    public function __serialize(): array {}

    /** @param array<array-key, mixed> $data */
    public function __unserialize(array $data): void {}
}
