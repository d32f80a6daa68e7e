<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use Illuminate\Support\Str;
use Skillet\Skill;
use Skillet\SkillException;

/** What a sandbox is asked to run. Every part has been checked. */
final readonly class Script
{
    /** Where models are told that a skill's files are. */
    public const string SKILL_FOLDER = '/skill';

    /** The default of skills.scripts.interpreters. */
    public const array INTERPRETERS = [
        'py' => 'python3',
        'sh' => 'bash',
        'bash' => 'bash',
        'js' => 'node',
        'mjs' => 'node',
        'cjs' => 'node',
        'php' => 'php',
    ];

    /** @param list<string> $command The interpreter, the script's path in SKILL_FOLDER, and the arguments. */
    public function __construct(
        public Skill $skill,
        public array $command,
        public Workspace $workspace,
        public Limits $limits,
    ) {}

    /** @return iterable<string, string> What belongs in SKILL_FOLDER: each file's bytes, by path. */
    public function files(): iterable
    {
        foreach (array_unique(['SKILL.md', ...$this->skill->files()]) as $path) {
            try {
                yield $path => self::runnable($path, $this->skill->bytes($path));
            } catch (SkillException $failure) {
                // A private key under another name shows only once it is read.
                // @mago-expect lint:no-insecure-comparison A diagnostic's code is no secret.
                if ($failure->diagnostic?->code !== 'file-secret') {
                    throw $failure;
                }
            }
        }
    }

    /** The kernel and shells choke on the byte order mark and the line ends that Windows saves, and PHP prints the mark. */
    private static function runnable(string $path, string $bytes): string
    {
        if (preg_match('/\.(sh|bash|php)$/iD', $path) !== 1 && preg_match('/^(\xEF\xBB\xBF)?#!/', $bytes) !== 1) {
            return $bytes;
        }
        $bytes = Str::replaceStart("\u{FEFF}", '', $bytes);

        // By the first line, since a script may carry binary data after its code.
        return preg_match('/^[^\n]*\r\n/', $bytes) === 1 ? str_replace("\r\n", "\n", $bytes) : $bytes;
    }
}
