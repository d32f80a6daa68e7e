<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use InvalidArgumentException;

/** The app named a skill, an agent, a tool or a procedure that is not there, or may not be used that way. */
final class UnavailableException extends InvalidArgumentException
{
    private const int LISTED_NAMES = 50;

    /** @param list<string|int> $known */
    public static function unknown(string $kind, string $name, array $known): self
    {
        $listed = implode(', ', array_slice($known, 0, self::LISTED_NAMES));
        $more = count($known) - self::LISTED_NAMES;
        $others = match (true) {
            $known === [] => 'There are none.',
            $more > 0 => "Known: {$listed} and {$more} more.",
            default => "Known: {$listed}.",
        };

        return new self("{$kind} [{$name}] does not exist. {$others}");
    }

    public static function broken(string $name): self
    {
        return new self("Skill [{$name}] is there, but cannot be loaded. The log and skills:validate say why.");
    }

    public static function disabled(string $name): self
    {
        return new self("Skill [{$name}] is disabled.");
    }

    public static function disabledInConfig(string $name): self
    {
        return new self("Skill [{$name}] is disabled in config/skills.php, which a conversation cannot override.");
    }

    public static function notUserInvocable(string $name): self
    {
        return new self("Skill [{$name}] cannot be invoked by a user: it says user-invocable: false.");
    }
}
