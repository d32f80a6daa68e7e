<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\DataProvider;
use PHPUnit\Framework\Attributes\RequiresOperatingSystemFamily;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

/** What long-lived and forking workers depend on. */
final class WorkerTest extends TestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        $this->folder->write(['a/SKILL.md' => self::FINE, 'a/n.md' => 'Note.', 'bad/SKILL.md' => '']);
        Folder::settle();
    }

    public function testForkedChildrenUseTheInheritedCache(): void
    {
        $output = Php::run(
            <<<'PHP'
                $inherited = new LoadSkill(new SkillCatalog([$argv[1]]));
                foreach ([1, 2, 3] as $child) {
                    if (pcntl_fork() === 0) {
                        echo count((new SkillCatalog([$argv[1]]))->search('fine')), SkillCatalog::cacheStatus()['hits'];
                        exit($inherited->handle(['name' => 'a', 'path' => 'n.md']));
                    }
                    pcntl_wait($status);
                }
                echo count(new SkillCatalog([$argv[1]]));
                PHP,
            [$this->folder],
        );

        self::assertSame('11Note.11Note.11Note.1', $output);
    }

    public static function callsThatRunOutOfMemory(): array
    {
        return [
            'a reply' => ['$kept[] = $tool->handle(["name" => "big"]);'],
            'skills' => ['$kept[] = iterator_to_array(new SkillCatalog([$argv[1]]));'],
            'a rendering' => [
                '(new Skill("a", "A", new class { function __toString() { return str_repeat("x", 1 << 30); } }))->render();',
            ],
        ];
    }

    #[DataProvider('callsThatRunOutOfMemory')]
    public function testTheNextUseWorksAfterAFatalError(string $call): void
    {
        $this->folder->write(['big/SKILL.md' => self::FINE . str_repeat('x', 900_000)]);

        $output = Php::run(<<<PHP
            register_shutdown_function(function () use (\$argv) {
                ini_set('memory_limit', '-1');
                echo substr(error_get_last()['message'], 0, 14), ' ', (new SkillCatalog([\$argv[1]]))->search('fine')[0]->read('n.md');
                exit(0);
            });
            \$tool = new LoadSkill(new SkillCatalog([\$argv[1]]));
            while (true) { {$call} }
            PHP, [$this->folder], ['memory_limit' => '16M', 'display_errors' => 0, 'log_errors' => 0]);

        self::assertSame('Allowed memory Note.', $output);
    }

    #[RequiresOperatingSystemFamily('Linux')]
    public function testMemoryStaysLevelOver200000Prompts(): void
    {
        $growth = Php::run(
            <<<'PHP'
                $resident = fn() => (int) explode(' ', file_get_contents('/proc/self/statm'))[1] * 4096;
                for ($prompt = -5000; $prompt < 200_000; $prompt++) {
                    $prompt === 0 && $before = $resident();
                    $view = new class { function __toString() { return 'Body.'; } };
                    $record = ['name' => "r$prompt", 'markdown' => "---\ndescription: Tenant $prompt\n---\n"];
                    $catalog = new SkillCatalog([$argv[1], new Skill('view', 'Fine.', $view), $record]);
                    $tool = new LoadSkill($catalog->except(['none']));
                    $tool->description();
                    $tool->schema();
                    $tool->call(['name' => $prompt % 2 ? 'a' : 'view']);
                    $tool->handle(['name' => 'a', 'path' => 'n.md']);
                    $catalog->newlyLeftOut();
                    try { $catalog->get('view')->read('none.md'); } catch (SkillException) {}
                }
                echo $resident() - $before;
                PHP,
            [$this->folder],
        );

        self::assertLessThan(1 << 20, (int) $growth);
    }
}
