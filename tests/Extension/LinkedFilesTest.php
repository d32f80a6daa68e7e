<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use Illuminate\Support\Arr;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

/** Links as they are written in one file to another, sent with the name of the linking file's skill. */
final class LinkedFilesTest extends TestCase
{
    use EveryKindOfSource;

    private const array PATHS = [
        'tea/SKILL.md',
        'tea/refs/README.md',
        'tea/refs/brew.md',
        'tea/refs/green/README.md',
        'tea/refs/green/brew.md',
        'tea/refs/green/japan/sencha.md',
        'tea/refs/black/README.md',
        'tea/refs/cups/rinse.md',
        'tea/assets/order.json',
        'cups/SKILL.md',
        'cups/README.md',
        'cups/refs/sizes.md',
    ];

    public function testEachIsServedOrNamedAndNoneGivesAnotherFile(): void
    {
        $tool = $this->tool();
        foreach (Arr::crossJoin(self::PATHS, self::PATHS, ['', '#top']) as [$from, $to, $anchor]) {
            [$skill, $path] = explode('/', $to, 2);
            $link = self::link($from, $to) . $anchor;
            $reply = $tool->call(['name' => strtok($from, '/'), 'path' => $link]);

            $reply->kind === 'refusal'
                ? self::assertStringContainsString("[{$path}]", $reply->text, "{$from}: {$link}")
                : self::assertSame([$skill, $path], [$reply->skill, $reply->path], "{$from}: {$link}");
        }
    }

    public function testALinkBetweenOwnFoldersIsNamedWhereASkillHasTheFoldersName(): void
    {
        $files = ['refs/cups/care.md' => 'Own.', 'refs/pots/lids.md' => 'See ../cups/care.md.'];
        foreach ($this->everyKind(['tea-guide' => $files, 'cups' => NearPathTest::SKILLS['cups']]) as $catalog) {
            $reply = (new LoadSkill($catalog))->call(['name' => 'tea-guide', 'path' => '../cups/care.md#top']);

            self::assertSame('file-missing', $reply->code);
            self::assertStringEndsWith('Skill [tea-guide] has [refs/cups/care.md].', $reply->text);
        }
    }

    public function testEveryChoiceIsNamedUpToALimit(): void
    {
        foreach ([200 => false, 300 => true] as $count => $isCut) {
            $files = array_fill_keys(array_map(static fn($n) => "refs/{$n}/README.md", range(1, $count)), '');
            $tool = new LoadSkill(new SkillCatalog([new Skill('a', 'Fine.', '', $files)]));
            $text = $tool->handle(['name' => 'a', 'path' => './README.md']);

            self::assertSame([200, $isCut], [substr_count($text, '[refs/'), str_contains($text, 'and more')]);
        }
    }

    public function testTheNearestOfManyAlikeIsSuggestedFirst(): void
    {
        $files = array_fill_keys(array_map(static fn($n) => "brewing-{$n}.md", range(1, 300)), '');
        $tool = new LoadSkill(new SkillCatalog([new Skill('a', 'Fine.', '', $files)]));

        foreach (['berwing-287.md', 'brewng-287.md', 'brewing-287.txt', 'old/brewing-287.md'] as $sent) {
            self::assertStringContainsString('mean [brewing-287.md]', $tool->handle(['name' => 'a', 'path' => $sent]));
        }
    }

    public function testAnEditAfterTheScanOfASettledSkillShows(): void
    {
        $tool = $this->tool();
        $calls = [
            ['name' => 'cups'],
            ['name' => 'cups', 'path' => 'README.md'],
            ['name' => 'tea', 'path' => '../cups/README.md'],
        ];
        $codes = static fn() => array_map(static fn($call) => $tool->call($call)->code, $calls);
        self::assertSame([null, null, null], $codes());

        $this->folder->write([
            'skills/cups/SKILL.md' => Folder::md("description: Fine.\ndisable-model-invocation: true"),
        ]);

        self::assertSame(['skill-missing', 'skill-missing', 'file-missing'], $codes());
    }

    private function tool(): LoadSkill
    {
        $this->folder->write(array_fill_keys(array_map(static fn($path) => "skills/{$path}", self::PATHS), self::FINE));
        Folder::settle();

        return new LoadSkill($this->catalog());
    }

    private static function link(string $from, string $to): string
    {
        [$above, $below] = [explode('/', dirname($from)), explode('/', $to)];
        while ($above !== [] && $above[0] === $below[0]) {
            array_shift($above);
            array_shift($below);
        }

        return str_repeat('../', count($above)) . implode('/', $below);
    }
}
