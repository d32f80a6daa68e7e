<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

/** The end of a history that waits for a person. */
final readonly class Pause
{
    /**
     * @param string $id Random. Every copy of the history has the same, and only one may spend it.
     * @param string $runId Of the run that goes on afterwards.
     * @param list<RequestedCall> $waiting The last reply's calls that have not run, in order.
     * @param list<string> $pendingIds Those of them that need approval.
     */
    public function __construct(
        public string $id,
        public string $runId,
        public array $waiting,
        public array $pendingIds,
    ) {}

    /** @return list<RequestedCall> */
    public function pending(): array
    {
        return array_values(array_filter($this->waiting, fn(RequestedCall $call): bool => in_array(
            $call->id,
            $this->pendingIds,
            strict: true,
        )));
    }
}
