<?php

declare(strict_types=1);

namespace Skillet\Laravel\Mcp;

/** skill://NAME/PATH, taken apart. It is only ever matched against a catalog's names and a skill's list of files. */
final readonly class Uri
{
    public const string SKILL_FILE = 'SKILL.md';

    /** @param string $path Empty for the skill's folder. */
    public function __construct(
        public string $skill,
        public string $path = self::SKILL_FILE,
    ) {}

    public static function parse(string $uri): ?self
    {
        $parts = [];

        return preg_match('~\Askill://([^/?#]+)(?:/([^?#]+))?\z~', $uri, $parts) === 1
            ? new self($parts[1], rawurldecode($parts[2] ?? ''))
            : null;
    }

    public function toString(): string
    {
        return "skill://{$this->skill}/" . str_replace('%2F', '/', rawurlencode($this->path));
    }
}
