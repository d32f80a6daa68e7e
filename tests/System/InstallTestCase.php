<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use PHPUnit\Framework\TestCase;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** A machine with Debian's PHP, whose extension folder and ini folder are moved into the test's own. */
abstract class InstallTestCase extends TestCase
{
    protected Folder $folder;

    protected function setUp(): void
    {
        $this->folder = new Folder(['bin/.keep' => '']);
        $this->folder->write(['ini/folder.ini' => "extension_dir=\"{$this->folder}/extensions\"\n"]);
        Release::repository($this->folder);
    }

    protected function tearDown(): void
    {
        unset($this->folder);
    }

    abstract protected function environment(): array;

    /** Both streams of commands that must succeed. */
    protected function shell(string $commands, array $environment = []): string
    {
        return Php::succeed(
            ['/bin/bash', '-ec', "exec 2>&1\n{$commands}"],
            $this->folder->path,
            [
                'PHP' => false,
                'PHP_CONFIG' => false,
                'RELEASES' => false,
                'PHP_INI_SCAN_DIR' => "{$this->folder}/ini",
                ...$this->environment(),
                ...$environment,
            ],
            seconds: 1200,
        );
    }

    protected function assertWorks(string $php): void
    {
        self::assertSame("ok\n", $this->shell("{$php} repository/tests/System/exercise.php"));
    }
}
