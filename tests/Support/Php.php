<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

use PHPUnit\Framework\Assert;
use Symfony\Component\Process\Process;

/** Runs code in a PHP process of its own, for what would harm or outlast this one. */
final class Php
{
    public const string ROOT = __DIR__ . '/../..';

    /** The output of code that must succeed within 512 MiB of address space and 20 seconds of processor time. */
    public static function run(string $code, array $arguments = [], array $ini = []): string
    {
        $caps = 'posix_setrlimit(POSIX_RLIMIT_AS, 512 << 20, 512 << 20); posix_setrlimit(POSIX_RLIMIT_CPU, 20, 20);';
        $imports = 'use Skillet\{Frontmatter, LoadSkill, Skill, SkillCatalog, SkillException};';
        $settings = array_map(static fn($name, $value) => "-d{$name}={$value}", array_keys($ini), $ini);

        return self::succeed([
            self::ROOT . '/scripts/php',
            ...$settings,
            '-r',
            $imports . $caps . $code,
            '--',
            ...array_map(strval(...), $arguments),
        ]);
    }

    /** The standard output of a command that must succeed. */
    public static function succeed(
        array $command,
        ?string $directory = null,
        array $environment = [],
        int $seconds = 120,
    ): string {
        $process = new Process($command, $directory, $environment, timeout: $seconds);
        $process->run();
        Assert::assertSame(0, $process->getExitCode(), $process->getOutput() . $process->getErrorOutput());

        return $process->getOutput();
    }
}
