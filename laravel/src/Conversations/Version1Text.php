<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Skillet\Laravel\Messages\Message;
use Skillet\Skill;

/** A history of version 1 may hold an unchanged skill in other words: it listed more files, and filled arguments more simply. */
final class Version1Text
{
    public static function isUnchanged(Message $message, ?Skill $skill): bool
    {
        if ($skill === null || $message->skill?->path !== null) {
            return false;
        }
        $arguments = $message->skill?->arguments;
        $body = match (true) {
            $arguments === null => $skill->instructions,
            str_contains($skill->instructions, '$ARGUMENTS') => str_replace(
                '$ARGUMENTS',
                $arguments,
                $skill->instructions,
            ),
            default => $skill->instructions . ($arguments === '' ? '' : "\n\nARGUMENTS: {$arguments}"),
        };
        $stored = (string) strstr($message->content, "\n");

        return (
            $stored === "\n{$body}\n</skill_content>"
            || str_starts_with($stored, "\n{$body}\n\n<skill_resources>\n")
        );
    }
}
