<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

/** What one run did to its workspace, as sorted paths. */
final readonly class Changes
{
    /**
     * @param list<string> $written Files that are new or changed.
     * @param list<string> $deleted
     * @param list<string> $dropped What the script left and a workspace cannot hold, such as a link or a pipe.
     */
    public function __construct(
        public array $written = [],
        public array $deleted = [],
        public array $dropped = [],
    ) {}
}
