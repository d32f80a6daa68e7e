<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

final readonly class ListedSkill
{
    /**
     * @param string $source Its parent folder, "inline" or "record".
     * @param string|null $path Its own folder.
     */
    public function __construct(
        public string $name,
        public string $description,
        public string $source,
        public ?string $path,
        public bool $enabled,
        public bool $userInvocable,
    ) {}
}
