<?php

declare(strict_types=1);

namespace Skillet;

final class Frontmatter
{
    private function __construct() {}

    /**
     * The frontmatter of any Markdown text, or [] if it has none.
     *
     * @return array<array-key, mixed>
     * @throws SkillException When it is unclosed, not text, or past a limit.
     */
    public static function parse(string $markdown): array {}
}
