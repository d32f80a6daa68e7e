<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use RuntimeException;

/** The extension is not loaded, or is of a version that this package does not work with. */
final class ExtensionException extends RuntimeException {}
