<?php

declare(strict_types=1);

namespace Skillet\Laravel;

enum FinishReason: string
{
    /** The model gave its answer. */
    case Stop = 'stop';

    /** The answer was cut off at the provider's token limit. */
    case Length = 'length';

    /** The provider withheld the answer. */
    case ContentFilter = 'content_filter';

    /** The model still asked for tools on the last step. Those calls did not run. */
    case MaxSteps = 'max_steps';

    /** A call waits for a person. See Conversation::pending() and resume(). */
    case Approval = 'approval';

    /** The provider gave a reason that Skillet does not know, so the answer may be incomplete. */
    case Unknown = 'unknown';
}
