<?php

declare(strict_types=1);

namespace Skillet\Laravel\Contracts;

/** A place that holds skills. It is asked again for each catalog. */
interface Source
{
    /** @return iterable<mixed> Anything that is a source: folders, skills, records or other sources. */
    public function skills(): iterable;
}
