<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\TestWith;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** Each of these would take minutes if its cost grew with the square of its size. */
final class LargeTextTest extends TestCase
{
    public function testCommentsAndBlanksAboveTheFence(): void
    {
        $above = str_repeat('<!-- -->', 60_000) . str_repeat(' ', 480_000);
        $this->folder->write(['skills/a/SKILL.md' => "{$above}\n" . Folder::md('description: Fine.')]);

        self::assertSame('Fine.', $this->catalog()->get('a')->description);
    }

    #[TestWith(['>'])]
    #[TestWith(['- '])]
    #[TestWith(['1. '])]
    public function testLinesThatContinueADeepBlock(string $mark): void
    {
        $body = str_repeat($mark, 160_000) . 'Deep' . str_repeat("\nx", 250_000) . "\n\n[Gone](gone.md)";
        $this->folder->write(['skills/a/SKILL.md' => Folder::md('description: Fine.', $body)]);
        $catalog = $this->catalog();

        self::assertStringContainsString('gone.md', implode("\n", array_column($catalog->validate(), 'message')));
    }

    public function testTheLastWordOfALongQueryCounts(): void
    {
        $catalog = new SkillCatalog([['name' => 'a', 'markdown' => Folder::md('description: Zebra.')]]);

        self::assertCount(1, $catalog->search(implode(' ', range(1, 100_000)) . ' zebra'));
    }
}
