<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\TestWith;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;

final class BudgetTest extends TestCase
{
    private static function skills(int $count): array
    {
        return array_map(
            static fn($n) => new Skill(
                "skill-{$n}",
                $n === 1 ? 'Short.' : str_repeat('語é ', 50) . "topic{$n}",
                'Body.',
            ),
            range(1, $count),
        );
    }

    public function testTheBudgetCountsCharacters(): void
    {
        $catalog = new SkillCatalog(self::skills(20));
        $whole = (new LoadSkill($catalog))->description();

        self::assertSame($whole, (new LoadSkill($catalog, mb_strlen($whole)))->description());
        self::assertArrayNotHasKey('query', (new LoadSkill($catalog, mb_strlen($whole)))->schema()['properties']);
        self::assertArrayHasKey('query', (new LoadSkill($catalog, mb_strlen($whole) - 1))->schema()['properties']);
    }

    #[TestWith([8000, '/shortened descriptions.*\n- skill-1: Short\.\n- skill-10: 語é[^\n]+…\n/su'])]
    #[TestWith([2000, '/by name only.*\n- skill-1\n- skill-10\n/s'])]
    #[TestWith([500, '/\n100 skills are available/'])]
    #[TestWith([80, '/search 100 skills/'])]
    public function testPastTheBudgetEverySkillStaysReachable(int $budget, string $pattern): void
    {
        $tool = new LoadSkill(new SkillCatalog(self::skills(100)), $budget);

        self::assertMatchesRegularExpression($pattern, $tool->description());
        self::assertStringContainsString('query', $tool->description());
        self::assertSame([], $tool->schema()['required']);
        self::assertMatchesRegularExpression('/:\n- skill-77: .*topic77$/', $tool->handle([
            'query' => 'topic77',
            'name' => '',
        ]));
        self::assertSame('instructions', $tool->call(['name' => 'skill-77'])->kind);
        self::assertSame(
            $tool->description(),
            (new LoadSkill(new SkillCatalog(array_reverse(self::skills(100))), $budget))->description(),
        );
    }

    public function testNoBudgetIsExceeded(): void
    {
        $catalog = new SkillCatalog(self::skills(20));

        foreach (range(70, 4000, 7) as $budget) {
            self::assertLessThanOrEqual($budget, mb_strlen((new LoadSkill($catalog, $budget))->description()));
        }
    }

    public function testTheEnumIsDroppedAbove250(): void
    {
        self::assertCount(
            250,
            (new LoadSkill(new SkillCatalog(self::skills(250))))->schema()['properties']['name']['enum'],
        );
        self::assertArrayNotHasKey(
            'enum',
            (new LoadSkill(new SkillCatalog(self::skills(251))))->schema()['properties']['name'],
        );
    }
}
