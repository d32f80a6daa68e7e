<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** The working tree as a stranger would get it. */
final class Release
{
    private static ?string $asset = null;

    public static function version(): string
    {
        return phpversion('skillet');
    }

    /** A tagged git repository outside the checkout. */
    public static function repository(Folder $folder): string
    {
        $repository = "{$folder}/repository";
        mkdir($repository);
        Php::succeed(['bash', '-ec', <<<'BASH'
                git ls-files -z --cached --others --exclude-standard | tar --null --ignore-failed-read -T - -cf - | tar -xf - -C "$0"
                cd "$0"
                git init -q -b main
                git add -A
                git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm Release
                git tag "v$1"
                BASH, $repository, self::version()], Php::ROOT);

        return $repository;
    }

    /** Debian's own PHP, by the path that scripts/setup-servers built for, so that Cargo finds that build fresh. */
    public static function php(): string
    {
        return Php::succeed([Php::ROOT . '/.toolchain/bin/debian-php', '-n', '-r', 'echo PHP_BINARY;']);
    }

    /** The path of what `make dist` makes for that PHP. */
    public static function asset(): string
    {
        if (self::$asset === null) {
            $environment = ['PHP' => self::php(), 'PHP_CONFIG' => false];
            $said = Php::succeed(['bash', '-c', 'make dist 2>&1'], Php::ROOT, $environment, seconds: 1200);
            self::$asset = realpath(Php::ROOT) . '/' . str($said)->match('~Wrote (dist/\S+)~');
        }

        return self::$asset;
    }
}
