<?php

declare(strict_types=1);

namespace Skillet\Laravel\Loop;

use Skillet\Laravel\Messages\Call;
use Skillet\Laravel\Messages\ModelJson;
use Skillet\Laravel\ModelException;
use Skillet\Laravel\Models\Completion;
use Skillet\Laravel\Support\Settings;

/** What the loop takes from no model, an app's own included. */
final class ReplyLimits
{
    /** @throws ModelException */
    public static function checkTokens(Completion $reply): void
    {
        if (max(abs($reply->inputTokens), abs($reply->outputTokens)) > Completion::MAX_TOKENS) {
            throw ModelException::garbled('it counts more tokens than any reply has.');
        }
    }

    /** @throws ModelException */
    public static function checkCalls(Completion $reply): void
    {
        $limit = Settings::integer('model.max_calls', 64);
        if (count($reply->calls) > $limit) {
            throw ModelException::tooManyCalls(count($reply->calls), $limit);
        }
        $values = 0;
        foreach ($reply->calls as $call) {
            $values += ModelJson::countValues($call->arguments);
            if ($values > ModelJson::MAX_VALUES) {
                throw ModelException::garbled('its calls hold more than ' . ModelJson::MAX_VALUES . ' values.');
            }
            if (!ModelJson::isFinite(Call::parse($call->arguments))) {
                throw ModelException::garbled("a call's arguments hold a number that is too large for any tool.");
            }
        }
    }
}
