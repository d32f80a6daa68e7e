<?php

declare(strict_types=1);

namespace Skillet;

use RuntimeException;

/** Its message names the file, the line, the cause and the remedy. */
class SkillException extends RuntimeException
{
    /** The same as data. Set whenever the extension throws. */
    public ?Diagnostic $diagnostic = null;
}
