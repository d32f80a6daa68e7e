<?php

declare(strict_types=1);

namespace Skillet;

/** The tool, for any agent framework. */
final class LoadSkill
{
    /**
     * @param int $budget The most characters in description().
     * @param int $maxBytes The most bytes of a bundled file in one reply.
     */
    public function __construct(SkillCatalog $catalog, int $budget = 64_000, int $maxBytes = 262_144) {}

    /**
     * The same tool, which also reads the bundled files of these skills even if they are hidden from the model.
     * It is for skills that a user invoked: they stay unlisted, and cannot be loaded.
     *
     * @param array<array-key, string|int> $names
     */
    public function withFilesOf(array $names): LoadSkill {}

    /** purpose(), a blank line, then listing(). */
    public function description(): string {}

    /** What the tool is for, without the catalog. */
    public function purpose(): string {}

    /** The catalog within the budget, for a system prompt where a provider caps tool descriptions. */
    public function listing(): string {}

    /** True when the model would be offered no skill. */
    public function isEmpty(): bool {}

    /** @return array{type: string, properties: array<string, array{type: string, description: string, enum?: list<string>}>, required: list<string>} */
    public function schema(): array {}

    /**
     * Never throws on what a model sends.
     *
     * @param array<array-key, mixed> $arguments
     */
    public function call(array $arguments): Reply {}

    /** Finds a bundled file as call() does, and reads nothing: a `file` with the true skill and path, or the refusal. */
    public function locate(string $name, string $path): Reply {}

    /** @param array<array-key, mixed> $arguments */
    public function handle(array $arguments): string {}
}
