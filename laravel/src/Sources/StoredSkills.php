<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

/** Stored skills, as the extension takes them. An array that an app gives is a record, whatever its keys. */
final readonly class StoredSkills
{
    /** @param list<array<string, mixed>> $skills */
    public function __construct(
        public array $skills,
    ) {}
}
