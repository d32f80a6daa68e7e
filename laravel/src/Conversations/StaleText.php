<?php

declare(strict_types=1);

namespace Skillet\Laravel\Conversations;

use Skillet\Laravel\Loop\SkillsAtHand;
use Skillet\Laravel\Loop\SkillSet;
use Skillet\Laravel\Messages\History;
use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\Messages\SkillMark;
use Skillet\SkillCatalog;
use Skillet\SkillException;
use Throwable;

/** Finds what has been disabled, removed or changed since it entered a history, by asking for it again. */
final class StaleText
{
    private const string PASSING_FAILURE = 'unavailable';

    /** @param bool $isVersion1 Its texts were rendered by older rules. */
    public static function unload(History $history, SkillSet $skills, bool $isVersion1 = false): void
    {
        // The catalog is asked for inside, so that a history without skills reads no source.
        $history->reviseSkillTexts(static fn(Message $text, SkillMark $mark): Message => self::revised(
            $text,
            $mark,
            $skills->enabled(),
            $isVersion1,
        ));

        // A file stays only beside its skill's body, or while the model could read it again by itself.
        $bodies = $history->bodies();
        $history->reviseSkillTexts(static function (Message $text, SkillMark $mark) use ($bodies, $skills): Message {
            $isReachable =
                array_key_exists($mark->name, $bodies)
                || $skills->enabled()->get($mark->name)?->isModelInvocable() === true;

            return $isReachable ? $text : $text->unloaded();
        });
    }

    private static function revised(Message $message, SkillMark $mark, SkillCatalog $catalog, bool $isVersion1): Message
    {
        try {
            $current = self::current($message, $mark, $catalog);

            return match (true) {
                $current === $message->skillText() => $message,
                $current !== null && $isVersion1 && Version1Text::isUnchanged($message, $catalog->get($mark->name))
                    => $message->withContent($current),
                default => $message->unloaded(),
            };
        } catch (SkillException $failure) {
            return $failure->diagnostic?->code === self::PASSING_FAILURE ? $message : $message->unloaded();
        } catch (Throwable) {
            // The app's own disk or view failed, which says nothing of the skill. Loading it again will say why.
            return $message;
        }
    }

    private static function current(Message $message, SkillMark $mark, SkillCatalog $catalog): ?string
    {
        $skill = $catalog->get($mark->name);
        if ($skill === null) {
            return null;
        }
        if ($mark->arguments !== null) {
            return $skill->isUserInvocable() ? $skill->renderWith($mark->arguments) : null;
        }
        $reply = (new SkillsAtHand($catalog, [$mark->name]))
            ->tool()
            ->native->call(['name' => $mark->name, 'path' => $mark->path]);

        return match (true) {
            $reply->code === self::PASSING_FAILURE => $message->skillText(),
            $reply->kind === 'refusal' => null,
            default => substr($reply->text, strlen($reply->notice)),
        };
    }
}
