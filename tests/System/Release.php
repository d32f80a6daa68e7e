<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** The working tree as a stranger would get it: a tagged git repository outside the checkout. */
final class Release
{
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
                git tag v0.1.0
                BASH, $repository], Php::ROOT);

        return $repository;
    }
}
