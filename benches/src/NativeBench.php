<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use RuntimeException;
use Skillet\Frontmatter;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** The rest of the extension's API, on a small and a large input each. */
final readonly class NativeBench
{
    public function __construct(
        private Sample $sample,
    ) {}

    public function run(): void
    {
        $folder = new Folder();
        $rows = [
            'Skill::fromDirectory and its body: 1 KiB, 1 MiB' => [
                [1000, 1_000_000],
                fn(int $bytes): Closure => $this->fromDirectory($folder, $bytes),
            ],
            'Frontmatter::parse: 5 fields, 1,000 with lists' => [[5, 1000], $this->parse(...)],
            'Load instructions: 5 bundled files, 2,000' => [
                [5, 2000],
                fn(int $files): Closure => $this->load($folder, $files),
            ],
            'Read a bundled file: 1 KiB, 256 KiB' => [
                [1024, 262_144],
                fn(int $bytes): Closure => $this->read($folder, $bytes, ''),
            ],
            'Read the last part of a file: 1 MiB, 64 MiB' => [
                [4, 256],
                fn(int $parts): Closure => $this->read($folder, $parts * 262_000, "#part={$parts}"),
            ],
            'only, half the names: 100 skills, 10,000' => [
                [100, 10_000],
                fn(int $size): Closure => $this->narrow($size, 'only', intdiv($size, 2)),
            ],
            'except, three names: 100 skills, 10,000' => [
                [100, 10_000],
                fn(int $size): Closure => $this->narrow($size, 'except', 3),
            ],
            'Catalog and description from records: 10, 1,000' => [[10, 1000], $this->records(...)],
            'Description past the budget: 1,000 skills, 10,000' => [[1000, 10_000], $this->budgeted(...)],
        ];

        Report::table(['Extension', 'Small', 'Large'], array_map(static fn(array $row): array => array_map(
            static fn(int $size): string => Report::time(Race::alone($row[1]($size))),
            $row[0],
        ), $rows));
    }

    private function text(int $bytes): string
    {
        $text = implode("\n", array_column(array_slice($this->sample->skills, 0, 50), 'markdown'));

        return mb_strcut(str_repeat($text, intdiv($bytes, strlen($text)) + 1), 0, $bytes);
    }

    private function fromDirectory(Folder $folder, int $bytes): Closure
    {
        $folder->write(["body/{$bytes}/SKILL.md" => Folder::md('description: A skill.', $this->text($bytes))]);

        return static fn(): string => Skill::fromDirectory("{$folder}/body/{$bytes}")->instructions;
    }

    private function parse(int $fields): Closure
    {
        $field = static fn(int $number): string => ($number % 10) === 0
            ? "list{$number}:\n  - a: 1\n    b: [x, y]"
            : "key{$number}: Some text for field {$number}.";
        $markdown = Folder::md(implode("\n", array_map($field, range(1, $fields))));

        return static fn(): array => Frontmatter::parse($markdown);
    }

    private function load(Folder $folder, int $files): Closure
    {
        $paths = array_map(
            static fn(int $number): string => "list{$files}/a/references/" . ($number % 20) . "/{$number}.md",
            range(1, $files),
        );
        $folder->write([
            ...array_fill_keys($paths, 'Text.'),
            "list{$files}/a/SKILL.md" => Folder::md('description: A skill.', $this->text(8000)),
        ]);
        $tool = new LoadSkill(new SkillCatalog(["{$folder}/list{$files}"]));

        return static fn(): string => $tool->handle(['name' => 'a']);
    }

    private function read(Folder $folder, int $bytes, string $part): Closure
    {
        $folder->write([
            "read{$bytes}/a/SKILL.md" => Folder::md('description: A skill.', $this->text(8000)),
            "read{$bytes}/a/file.md" => $this->text($bytes),
        ]);
        $tool = new LoadSkill(new SkillCatalog(["{$folder}/read{$bytes}"]));
        $arguments = ['name' => 'a', 'path' => "file.md{$part}"];

        return $tool->call($arguments)->kind === 'file'
            ? static fn(): string => $tool->handle($arguments)
            : throw new RuntimeException($tool->handle($arguments));
    }

    private function narrow(int $size, string $method, int $names): Closure
    {
        $catalog = new SkillCatalog([$this->sample->folder($size)]);
        $chosen = array_column($this->sample->records($names), 'name');

        return static fn(): SkillCatalog => $catalog->{$method}($chosen);
    }

    private function records(int $count): Closure
    {
        $records = $this->sample->records($count);

        return static fn(): string => (new LoadSkill(new SkillCatalog($records), PHP_INT_MAX))->description();
    }

    /** Narrowed, so that the text is not the one that the cache keeps. */
    private function budgeted(int $size): Closure
    {
        $whole = new SkillCatalog([$this->sample->folder($size)]);
        $catalog = $whole->except([$whole->names()[0]]);

        return static fn(): string => (new LoadSkill($catalog))->description();
    }
}
