<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\RequiresOperatingSystemFamily;
use PHPUnit\Framework\Attributes\TestWith;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Php;
use TypeError;

/** What no PHP program may do to the extension's memory. ValgrindTest runs hostile-views.php too. */
final class MemoryTest extends TestCase
{
    public function testViewsThatDropOrChangeWhatIsUsingThem(): void
    {
        self::assertSame(
            "ok\n",
            Php::succeed([Php::ROOT . '/scripts/php', Php::ROOT . '/tests/Support/hostile-views.php']),
        );
    }

    #[RequiresOperatingSystemFamily('Linux')]
    #[TestWith(['$text'])]
    #[TestWith(['$text . $round'])]
    public function testCatalogsCaughtInCyclesAreCollected(string $markdown): void
    {
        $peak = Php::run(
            <<<PHP
                \$text = "---\ndescription: " . str_repeat('word ', 200) . "\n---\n" . str_repeat('x', 20_000);
                for (\$round = 0; \$round < 1000; \$round++) {
                    \$tenant = new stdClass();
                    \$tenant->self = \$tenant;
                    \$tenant->catalog = new SkillCatalog(array_map(fn(\$n) => ['name' => "s\$n", 'markdown' => {$markdown}], range(1, 100)));
                }
                echo getrusage()['ru_maxrss'];
                PHP,
            ini: ['memory_limit' => '128M'],
        );

        self::assertLessThan(100 << 10, (int) $peak);
    }

    public function testCopiesOfOneSharedTextCountTowardsTheMemoryLimit(): void
    {
        $output = Php::run(
            <<<'PHP'
                register_shutdown_function(fn() => print substr(error_get_last()['message'], 0, 14));
                register_shutdown_function(fn() => exit(0));
                $text = "---\ndescription: " . str_repeat('x', 60_000) . "\n---\n";
                new SkillCatalog(array_map(fn($n) => ['name' => "s$n", 'markdown' => $text], range(1, 20_000)));
                PHP,
            ini: ['memory_limit' => '64M', 'display_errors' => 0, 'log_errors' => 0],
        );

        self::assertSame('Allowed memory', $output);
    }

    public function testScalarsCoerceUnlessTypesAreStrict(): void
    {
        $output = Php::run(<<<'PHP'
            $catalog = new SkillCatalog([new Skill('a', '', 'Prose.')], '2', 0, '1');
            echo count($catalog->search('prose', 1.0)), (new LoadSkill($catalog, '64000', '10'))->isEmpty() ? '' : 'a';
            foreach ([['deep'], [null], [1, []]] as $arguments) {
                try { new SkillCatalog([], ...$arguments); } catch (TypeError) { echo '!'; }
            }
            PHP);

        self::assertSame('1a!!!', $output);
        self::assertFails(TypeError::class, 'depth', static fn() => new SkillCatalog([], '2'));
        self::assertFails(
            TypeError::class,
            'followLinks',
            static fn() => new SkillCatalog([new Skill('a', 'b', '')], followLinks: 1),
        );
    }
}
