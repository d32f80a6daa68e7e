<?php

declare(strict_types=1);

namespace Skillet\Laravel\Models;

/** A tool call as the model wrote it. Its id may be empty or repeated. */
final readonly class RequestedCall
{
    /**
     * @param string $arguments JSON, if the model did as it was asked.
     * @param string|null $providerState Whatever the provider wants back with this call. The history keeps it unread.
     */
    public function __construct(
        public string $id,
        public string $name,
        public string $arguments,
        public ?string $providerState = null,
    ) {}
}
