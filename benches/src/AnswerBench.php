<?php

declare(strict_types=1);

namespace Skillet\Benches;

use RuntimeException;
use Skillet\LoadSkill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** What each kind of call costs, beside loading the skill that it asks of. */
final readonly class AnswerBench
{
    /** The skills in the catalog, and the files of the one that is asked. */
    private const array SIZES = [[100, 10], [2000, 200]];

    /** Each call, with the kind of reply that it must get. */
    private const array CALLS = [
        'Load the skill' => [['name' => 'tea-guide'], 'instructions'],
        'Read a file by its exact path' => [['name' => 'tea-guide', 'path' => 'refs/1/brewing-1.md'], 'file'],
        'A near path, served' => [['name' => 'tea-guide', 'path' => '{baseDir}/Brewing-1#green'], 'file'],
        "Another skill's file, served" => [['name' => 'tea-guide', 'path' => '../tea-cups/sizes.md'], 'file'],
        'A wrong path, with the nearest' => [['name' => 'tea-guide', 'path' => 'refs/berwing-1.md'], 'refusal'],
        'A near name, served' => [['name' => 'shop:Tea_Guide'], 'instructions'],
        'A wrong name, with the nearest' => [['name' => 'tea-giude'], 'refusal'],
    ];

    public function __construct(
        private Sample $sample,
    ) {}

    public function run(): void
    {
        $heading = static fn(array $size): string => number_format($size[0]) . " skills, {$size[1]} files";

        Report::columns(['Answers', ...array_map($heading, self::SIZES)], array_map(
            fn(array $size): array => $this->measure(...$size),
            self::SIZES,
        ));
    }

    /** @return array<string, string> */
    private function measure(int $skills, int $files): array
    {
        $body = collect($this->sample->skills)
            ->pluck('markdown')
            ->sortBy(static fn(string $markdown): int => strlen($markdown))
            ->values()[count($this->sample->skills) >> 1];
        $paths = array_map(
            static fn(int $number): string => 'tea-guide/refs/' . ($number % 5) . "/brewing-{$number}.md",
            range(1, $files),
        );
        $folder = new Folder([
            ...array_fill_keys([...$paths, 'tea-cups/sizes.md'], $body),
            ...array_fill_keys(['tea-guide/SKILL.md', 'tea-cups/SKILL.md'], Folder::md('description: Tea.', $body)),
        ]);
        $tool = new LoadSkill(new SkillCatalog([$folder->path, $this->sample->folder($skills)]));

        $race = new Race();
        foreach (self::CALLS as $label => [$arguments, $kind]) {
            if ($tool->call($arguments)->kind !== $kind) {
                throw new RuntimeException("{$label}: {$tool->handle($arguments)}");
            }
            $race->add($label, static fn(): string => $tool->handle($arguments));
        }
        $times = $race->run(2);

        return array_map(
            static fn(float $time): string => Report::time($time) . ', ' . Report::number($time / reset($times)) . '×',
            $times,
        );
    }
}
