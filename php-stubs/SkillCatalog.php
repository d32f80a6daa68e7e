<?php

declare(strict_types=1);

namespace Skillet;

use Countable;
use Iterator;
use IteratorAggregate;
use Stringable;

/**
 * The skills of some sources, by name. No broken file or record makes it throw.
 *
 * @implements IteratorAggregate<array-key, Skill>
 */
final class SkillCatalog implements Countable, IteratorAggregate
{
    /**
     * The first source of a name wins, even if its skill fails to load.
     *
     * @param array<array-key, string|Skill|SkillCatalog|array{name: string, markdown: string, files?: array<array-key, string|Stringable>|null}|array<string, mixed>> $sources Parent folders, skills, catalogs and records.
     * @param bool|array<array-key, string> $followLinks False keeps links in their source, and true lets them lead anywhere.
     *     A list adds folders that they may lead into, or with ! in front may not.
     */
    public function __construct(
        array $sources,
        int $depth = 1,
        bool $requireDescription = true,
        bool|array $followLinks = false,
    ) {}

    /** @return list<string> In byte order. */
    public function names(): array {}

    /** @return list<string> Of skills that failed to load, in byte order. No later source's skill takes one. */
    public function heldNames(): array {}

    public function has(string $name): bool {}

    public function get(string $name): ?Skill {}

    /** Where a skill came from: its parent folder, its disk, "inline" or "record". */
    public function sourceOf(string $name): ?string {}

    /** @param array<array-key, string|int> $names */
    public function only(array $names): SkillCatalog {}

    /** @param array<array-key, string|int> $names */
    public function except(array $names): SkillCatalog {}

    /**
     * @return list<Skill> Best first.
     * @throws SkillException If a passing failure keeps a text from being searched.
     */
    public function search(string $query, int $limit = 10): array {}

    /** <available_skills>, for a system prompt. */
    public function toXml(): string {}

    /** @return list<Diagnostic> All that was left out or recovered. Reads every SKILL.md. */
    public function diagnostics(): array {}

    /** @return list<Diagnostic> diagnostics(), and what validate() says of each skill. */
    public function validate(): array {}

    /** @return list<Diagnostic> What was left out and this process has not returned from here before. Reads no file. */
    public function newlyLeftOut(): array {}

    /** False when a passing failure, such as too many open files, kept something out. */
    public function isComplete(): bool {}

    public function count(): int {}

    /** @return Iterator<array-key, Skill> By name. */
    public function getIterator(): Iterator {}

    public static function clearCache(): void {}

    /** @return array{entries: int, skills: int, bytes: int, index_bytes: int, limit: int, hits: int, misses: int, evictions: int, indexed: int} */
    public static function cacheStatus(): array {}
}
