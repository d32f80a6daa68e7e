<?php

declare(strict_types=1);

namespace Skillet\Tests\System;

use PHPUnit\Framework\Attributes\TestWith;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Fpm;

final class FpmTest extends TestCase
{
    private const string PROMPT = <<<'PHP'
        isset($_GET['basedir']) && ini_set('open_basedir', $_GET['basedir']);
        isset($_GET['frequency']) && ini_set('skillet.revalidate_freq', $_GET['frequency']);
        $catalog = new SkillCatalog([$_GET['folder']]);
        $tool = new LoadSkill($catalog);
        isset($_GET['exhaust']) && ini_set('memory_limit', '4M');
        while (isset($_GET['exhaust'])) { $kept[] = iterator_to_array(new SkillCatalog([$_GET['folder']])); }
        echo json_encode([
            'worker' => getmypid(),
            'hits' => SkillCatalog::cacheStatus()['hits'],
            'description' => $catalog->get('a')?->description,
            'body' => $tool->handle(['name' => 'a']),
            'leftOut' => array_column($catalog->newlyLeftOut(), 'code'),
        ]);
        PHP;

    private static function skill(string $version): string
    {
        return Folder::md("description: {$version}", str_repeat("{$version}\n", 2000));
    }

    private static function ask(Fpm $fpm, string $folder, array $query = []): object
    {
        return json_decode($fpm->get(['folder' => $folder, ...$query]), flags: JSON_THROW_ON_ERROR);
    }

    public function test_the_cache_outlasts_requests_and_an_edit_shows_on_the_next(): void
    {
        $folder = new Folder(['a/SKILL.md' => self::skill('v0'), 'bad/SKILL.md' => '']);
        $fpm = new Fpm(self::PROMPT);
        Folder::settle();

        $answers = array_map(static fn() => self::ask($fpm, $folder->path), [1, 2, 3]);
        self::assertSame([0, 1, 2], array_column($answers, 'hits'));
        self::assertSame([['frontmatter-missing'], [], []], array_column($answers, 'leftOut'));

        self::ask($fpm, $folder->path, ['frequency' => 60]);
        foreach (range(1, 9) as $edit) {
            $folder->write(['a/SKILL.md' => self::skill("v{$edit}")]);
            self::assertSame("v{$edit}", self::ask($fpm, $folder->path)->description);
        }
    }

    public function test_a_swapped_current_link_shows_on_the_next_request(): void
    {
        $folder = new Folder(['1/skills/a/SKILL.md' => self::skill('v1'), '2/skills/a/SKILL.md' => self::skill('v2')]);
        $fpm = new Fpm(self::PROMPT);
        Folder::settle();

        foreach (['1', '2', '1'] as $release) {
            $folder->write(['next' => ['link' => $release]]);
            rename("{$folder}/next", "{$folder}/current");
            $answer = self::ask($fpm, "{$folder}/current/skills");

            self::assertSame("v{$release}", $answer->description);
            self::assertStringContainsString("v{$release}", $answer->body);
        }
    }

    public function test_requests_during_atomic_rewrites_each_see_the_old_skill_or_the_new(): void
    {
        $folder = new Folder(['skills/a/SKILL.md' => self::skill('old')]);
        $fpm = new Fpm(self::PROMPT, workers: 4);
        $whole = array_map(
            static fn($version) => (
                "<skill_content name=\"a\">\n" . str_repeat("{$version}\n", 2000) . '</skill_content>'
            ),
            ['old', 'new'],
        );

        $answers = [];
        for ($round = 0; $round < 150; $round++) {
            $connections = array_map(static fn() => $fpm->send(['folder' => "{$folder}/skills"]), range(1, 8));
            foreach ($connections as $connection) {
                $folder->write(['next' => self::skill((count($answers) % 2) === 0 ? 'new' : 'old')]);
                rename("{$folder}/next", "{$folder}/skills/a/SKILL.md");
                $answers[] = json_decode($fpm->receive($connection), flags: JSON_THROW_ON_ERROR);
            }
        }

        $seen = static fn($field) => array_values(array_unique(array_column($answers, $field)));
        self::assertEqualsCanonicalizing(['old', 'new'], $seen('description'));
        self::assertEqualsCanonicalizing($whole, $seen('body'));
        self::assertSame([], array_merge(...array_column($answers, 'leftOut')));
        self::assertStringNotContainsString('exited', $fpm->log());
    }

    public function test_the_same_worker_serves_on_after_a_fatal_error_in_mid_call(): void
    {
        $folder = new Folder(['a/SKILL.md' => self::skill('v1')]);
        $fpm = new Fpm(self::PROMPT);
        $before = self::ask($fpm, $folder->path);

        self::assertStringContainsString('Allowed memory size', $fpm->get(['folder' => $folder->path, 'exhaust' => 1]));
        $after = self::ask($fpm, $folder->path);
        self::assertSame([$before->worker, $before->body], [$after->worker, $after->body]);
    }

    #[TestWith(['$catalog->toXml()'])]
    #[TestWith(['$catalog->validate()'])]
    #[TestWith(['$tool->handle(["name" => "big"])'])]
    #[TestWith(['$tool->call(["name" => "big", "path" => "n.md"])'])]
    #[TestWith(['$catalog->get("big")->render()'])]
    #[TestWith(['$catalog->get("big")->bytes("n.md")'])]
    #[TestWith(['$catalog->get("big")->toArchive()'])]
    #[TestWith(['$catalog->get("big")->instructions'])]
    #[TestWith(['Skillet\Mcp::markdown($catalog->get("big")) . str_repeat("x", 1000)'])]
    #[TestWith(['new SkillCatalog([["name" => "r", "markdown" => "", "files" => array_fill(0, 100000, "")]])'])]
    #[TestWith([
        'new SkillCatalog(array_fill(0, 1000, ["name" => "r", "markdown" => $catalog->get("s1")->bytes("SKILL.md")]))',
    ])]
    #[TestWith(['serialize($catalog->get("big"))'])]
    #[TestWith(['(new Skill("a", "b", $catalog->get("big")->instructions, ["n.md" => $greedy]))->validate()'])]
    public function test_a_fatal_error_in_mid_call_leaks_nothing(string $call): void
    {
        $folder = new Folder([
            'big/SKILL.md' => Folder::md(
                'description: Big.',
                str_repeat("[a](missing.md) text\n", 5000) . str_repeat('x', 800_000),
            ),
            'big/n.md' => base64_encode((new Randomizer(new Mt19937(1)))->getBytes(190_000)),
        ]);
        foreach (range(1, 20) as $number) {
            $folder->write(["s{$number}/SKILL.md" => Folder::md('description: ' . str_repeat('x', 50_000))]);
        }
        $fpm = new Fpm(<<<PHP
            use Skillet\\Skill;
            isset(\$_GET['folder']) || exit((string) (explode(' ', file_get_contents('/proc/self/statm'))[1] * 4096));
            \$catalog = new SkillCatalog([\$_GET['folder']]);
            \$tool = new LoadSkill(\$catalog);
            \$greedy = new class { function __toString() { return str_repeat('x', 1 << 30); } };
            ini_set('memory_limit', '6M');
            while (true) { \$kept[] = {$call}; }
            PHP);
        $residentAfter = static function (int $requests) use ($fpm, $folder): int {
            foreach (range(1, $requests) as $_request) {
                self::assertStringContainsString('Allowed memory size', $fpm->get(['folder' => $folder->path]));
            }

            return (int) $fpm->get([]);
        };
        [$first, $second, $third, $fourth] = array_map($residentAfter, [5, 15, 15, 15]);

        // The allocator may keep a few more megabytes once, at any time. A leak grows in every stretch.
        self::assertGreaterThan(0, $first);
        self::assertLessThan(1 << 20, min($second - $first, $third - $second, $fourth - $third));
    }

    public function test_open_basedir_holds_for_what_another_request_cached(): void
    {
        $folder = new Folder(['skills/a/SKILL.md' => self::skill('v1'), 'other/.keep' => '']);
        $fpm = new Fpm(self::PROMPT);
        Folder::settle();

        self::assertSame('v1', self::ask($fpm, "{$folder}/skills", ['frequency' => 60])->description);
        $confined = self::ask($fpm, "{$folder}/skills", ['frequency' => 60, 'basedir' => "{$folder}/other"]);
        self::assertSame([null, ['open-basedir']], [$confined->description, $confined->leftOut]);
    }
}
