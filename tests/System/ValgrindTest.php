<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;
use Skillet\Tests\Support\Php;

final class ValgrindTest extends TestCase
{
    #[TestWith(['php', 'skillet.so', 'System/exercise.php'])]
    #[TestWith(['php', 'skillet.so', 'Support/hostile-views.php'])]
    #[TestWith(['debian-php', 'debian/skillet.so', 'System/exercise.php'])]
    #[TestWith(['debian-php', 'debian/skillet.so', 'Support/hostile-views.php'])]
    public function test_the_binding_has_no_memory_error_and_no_leak(
        string $launcher,
        string $build,
        string $script,
    ): void {
        $php = Php::succeed([Php::ROOT . "/.toolchain/bin/{$launcher}", '-n', '-r', 'echo PHP_BINARY;']);
        $valgrind = [
            'valgrind',
            '--quiet',
            '--suppressions=' . __DIR__ . '/valgrind.supp',
            '--error-exitcode=1',
            '--leak-check=full',
            '--errors-for-leak-kinds=definite',
            '--show-leak-kinds=definite',
        ];

        // PHP's own allocator would hide its blocks from valgrind.
        self::assertSame("ok\n", Php::succeed([
            ...$valgrind,
            $php,
            '-n',
            '-dextension=' . Php::ROOT . "/build/{$build}",
            Php::ROOT . "/tests/{$script}",
        ], environment: ['USE_ZEND_ALLOC' => '0', 'ZEND_DONT_UNLOAD_MODULES' => '1']));
    }
}
