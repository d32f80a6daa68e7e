<?php

declare(strict_types=1);

namespace Skillet\Laravel\Messages;

/** The end of a history that waits for a person. */
final readonly class Pause
{
    /**
     * @param string $id Random. Every copy of the history has the same, and only one may spend it.
     * @param string $runId Of the run that goes on afterwards.
     * @param list<Call> $waiting The last reply's calls that have not run, in order.
     * @param array<array-key, string> $pendingIds The ids of those that need approval, by the id that a person decides them under.
     */
    public function __construct(
        public string $id,
        public string $runId,
        public array $waiting,
        public array $pendingIds,
    ) {}

    /** @return list<Call> Under the ids that a person decides them by. */
    public function pending(): array
    {
        $pending = [];
        foreach ($this->waiting as $call) {
            $id = array_search($call->id, $this->pendingIds, strict: true);
            if ($id !== false) {
                $pending[] = new Call((string) $id, $call->name, $call->arguments);
            }
        }

        return $pending;
    }

    /**
     * @param array<mixed> $decisions A person's. One that is left out is a denial, and a form sends "false" and "0".
     * @return array<array-key, bool> For each pending call, by its own id.
     */
    public function decide(array $decisions): array
    {
        $decided = [];
        foreach ($this->pendingIds as $shownId => $callId) {
            $decided[$callId] = filter_var($decisions[$shownId] ?? false, FILTER_VALIDATE_BOOL);
        }

        return $decided;
    }
}
