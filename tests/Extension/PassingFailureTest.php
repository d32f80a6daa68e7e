<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Php;

final class PassingFailureTest extends TestCase
{
    #[TestWith(['($new = new SkillCatalog([$argv[1]], 2))->isComplete() ? $new->names() : "unavailable"'])]
    #[TestWith(['array_column($catalog->search("zebra"), "name")'])]
    #[TestWith(['$catalog->diagnostics()'])]
    #[TestWith(['$catalog->validate()'])]
    #[TestWith(['$tool->call(["name" => "a"])'])]
    #[TestWith(['$tool->call(["name" => "a", "path" => "refs/deep/n.md"])'])]
    #[TestWith(['$tool->call(["name" => "a", "path" => "N.md"])'])]
    #[TestWith(['$tool->call(["name" => "linked"])'])]
    #[TestWith(['$tool->call(["name" => "lower"])'])]
    #[TestWith(['$tool->locate("a", "n.md")'])]
    #[TestWith(['$catalog->get("a")->files()'])]
    #[TestWith(['$catalog->get("a")->manifest()'])]
    #[TestWith(['$catalog->get("a")->digest()'])]
    #[TestWith(['$catalog->get("a")->evals()'])]
    #[TestWith(['md5($catalog->get("a")->toArchive())'])]
    #[TestWith(['Skillet\Mcp::entry($catalog->get("a"))'])]
    public function testWithFewDescriptorsAnAnswerIsWholeOrUnavailable(string $call): void
    {
        $this->folder->write([
            'a/SKILL.md' => Folder::md('description: Recovered: yes', 'A zebra, and [notes](refs/deep/n.md).'),
            'a/refs/deep/n.md' => 'See [this](gone.md).',
            'a/evals/evals.json' => '{}',
            'a/inner/SKILL.md' => self::FINE,
            'lower/skill.md' => Folder::md('description: Fine.', 'Zebras.'),
            'group/deep/er/SKILL.md' => self::FINE,
            'group/b/SKILL.md' => self::FINE,
            '.store/linked/SKILL.md' => self::FINE,
            '.store/unlinked/SKILL.md' => self::FINE,
            'linked' => ['link' => '.store/linked'],
        ]);
        Folder::settle();

        $output = Php::run(<<<PHP
            posix_setrlimit(POSIX_RLIMIT_NOFILE, 64, 64);
            \$ask = function (\$catalog, \$tool) use (\$argv) {
                try { return json_encode({$call}); } catch (SkillException \$e) { return \$e->diagnostic->code; }
            };
            foreach (range(0, 9) as \$free) {
                SkillCatalog::clearCache();
                \$tool = new LoadSkill(\$catalog = new SkillCatalog([\$argv[1]]));
                for (\$held = []; \$file = @fopen('/dev/null', 'r'); \$held[] = \$file);
                array_splice(\$held, 0, \$free);
                \$starved = \$ask(\$catalog, \$tool);
                \$held = [];
                \$answers[] = [\$starved, \$ask(\$catalog, \$tool)];
            }
            echo json_encode(\$answers);
            PHP, [$this->folder], ['skillet.revalidate_freq' => 60]);
        $answers = json_decode($output, flags: JSON_THROW_ON_ERROR);
        $whole = end($answers)[0];

        self::assertStringContainsString('unavailable', $answers[0][0]);
        self::assertStringNotContainsString('unavailable', $whole);
        foreach ($answers as $free => [$starved, $afterwards]) {
            self::assertSame($whole, str_contains($starved, 'unavailable') ? $whole : $starved, "With {$free} free");
            self::assertSame($whole, $afterwards);
        }
    }
}
