<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Skillet\Laravel\Loop\History;
use Skillet\Laravel\Loop\SkillMark;
use Skillet\Laravel\Catalog\SkillTool;
use Skillet\SkillCatalog;
use Throwable;

/** Finds what has been disabled, removed or changed since it entered a history, by asking for it again. */
final class StaleText
{
    public static function unload(History $history, Switches $switches): void
    {
        $history->unload(static function (SkillMark $mark, string $text) use ($switches): bool {
            $catalog = $switches->enabled();
            try {
                return self::current($mark, $catalog) !== $text;
            } catch (Throwable) {
                // A skill that cannot be read or rendered now says why when it is next loaded.
                return true;
            }
        });
        // A file stays only beside its skill's body, or while the model could read it again by itself.
        $bodies = $history->bodies();
        $history->unload(
            static fn(SkillMark $mark): bool => (
                !array_key_exists($mark->name, $bodies)
                && $switches->enabled()->get($mark->name)?->isModelInvocable() !== true
            ),
        );
    }

    private static function current(SkillMark $mark, SkillCatalog $catalog): ?string
    {
        if ($mark->arguments === null) {
            return (new SkillTool($catalog, [$mark->name]))->native->handle([
                'name' => $mark->name,
                'path' => $mark->path,
            ]);
        }
        $skill = $catalog->get($mark->name);

        return $skill?->isUserInvocable() === true ? $skill->renderWith($mark->arguments) : null;
    }
}
