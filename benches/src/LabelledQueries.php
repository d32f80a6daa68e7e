<?php

declare(strict_types=1);

namespace Skillet\Benches;

/** The queries.jsonl in or beside a folder of repositories of skills. */
final readonly class LabelledQueries
{
    /**
     * @param list<array{query: string, skill: string}> $cases Each skill is "repository/folder".
     * @param list<string> $sources The queried repositories come first, or their skills would be shadowed.
     */
    private function __construct(
        public array $cases,
        public array $sources,
    ) {}

    public static function of(?string $corpus): ?self
    {
        $files = $corpus === null
            ? []
            : array_filter(["{$corpus}/queries.jsonl", dirname($corpus) . '/queries.jsonl'], is_file(...));
        if ($files === []) {
            return null;
        }
        $cases = array_map(static fn(string $line): array => json_decode(
            $line,
            associative: true,
        ), file(reset($files)));
        $root = is_dir("{$corpus}/skills") ? "{$corpus}/skills" : $corpus;

        return new self(
            $cases,
            array_values(array_unique([
                ...array_map(static fn(array $case): string => "{$root}/" . dirname($case['skill']), $cases),
                ...glob("{$root}/*", GLOB_ONLYDIR),
            ])),
        );
    }
}
