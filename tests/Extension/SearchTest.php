<?php

declare(strict_types=1);

namespace Skillet\Tests\Extension;

use PHPUnit\Framework\Attributes\TestWith;
use Skillet\LoadSkill;
use Skillet\Skill;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\Folder;

final class SearchTest extends TestCase
{
    protected function setUp(): void
    {
        parent::setUp();
        $this->folder->write([
            'skills/refunds/SKILL.md' => Folder::md('description: Refunds an order.', 'Check the chargeback window.'),
            'skills/delivery/SKILL.md' => Folder::md(
                'description: Tracks parcels.',
                'A lost parcel may end in a refund, after a long and careful investigation.',
            ),
            'skills/menu/SKILL.md' => Folder::md('description: Crème brûlée und Straße.'),
            'skills/zh/SKILL.md' => Folder::md('description: 处理客户的退款申请'),
            'skills/ja/SKILL.md' => Folder::md('description: 請求書をダウンロードする'),
            'skills/hidden/SKILL.md' => Folder::md("description: Purges accounts.\ndisable-model-invocation: true"),
        ]);
    }

    private static function found(SkillCatalog $catalog, string $query, int $limit = 10): array
    {
        return array_column($catalog->search($query, $limit), 'name');
    }

    #[TestWith(['REFUNDING', ['refunds', 'delivery']])]
    #[TestWith(['chargebacks', ['refunds']])]
    #[TestWith(['creme brulee', ['menu']])]
    #[TestWith(["cre\u{300}me", ['menu']])]
    #[TestWith(['strasse', ['menu']])]
    #[TestWith(['我想退款', ['zh']])]
    #[TestWith(['ﾀﾞｳﾝﾛｰﾄﾞ', ['ja']])]
    #[TestWith(['zebra', []])]
    #[TestWith([" \xFF?", []])]
    public function testRanking(string $query, array $names): void
    {
        self::assertSame($names, self::found($this->catalog(), $query));
    }

    #[TestWith(['C', 'Write C code.'])]
    #[TestWith(['C++', 'Write C++17 code.'])]
    #[TestWith(['cpp', 'Write C++17 code.'])]
    #[TestWith(['c#', 'Write C#/XAML code.'])]
    #[TestWith(['Ｃ♯', 'Write C#/XAML code.'])]
    #[TestWith(['csharp', 'Write C#/XAML code.'])]
    #[TestWith(['F#', 'Write F# code.'])]
    public function testSignsTellLanguagesApart(string $query, string $description): void
    {
        $descriptions = ['Write C code.', 'Write C++17 code.', 'Write C#/XAML code.', 'Write F# code.'];
        $skills = array_map(static fn($text) => new Skill(md5($text), $text, ''), $descriptions);

        self::assertSame([$description], array_column((new SkillCatalog($skills))->search($query), 'description'));
    }

    #[TestWith(['Node.js', 'nodejs'])]
    #[TestWith(['NextJS', 'next js'])]
    #[TestWith(['ASP.NET', 'aspnet'])]
    #[TestWith(['.NET', 'dotnet'])]
    #[TestWith(['e-mails', 'email'])]
    #[TestWith(["Wi\u{2011}Fi", 'wifi'])]
    #[TestWith(['multi-tenant', 'multitenant'])]
    #[TestWith(['front end', 'front-end'])]
    #[TestWith(['CI/CD', 'cicd'])]
    #[TestWith(['GPT-4', 'gpt4'])]
    #[TestWith(['PostgreSQL', 'postgres'])]
    #[TestWith(['mongodb', 'Mongo'])]
    #[TestWith(['OAuth2', 'oauth'])]
    #[TestWith(['Elasticsearch', 'elastic'])]
    #[TestWith(['Golang', 'Go'])]
    #[TestWith(['Notepad++', 'notepad'])]
    #[TestWith(['Acme™', 'acme'])]
    #[TestWith(['internationalizations', 'Internationalization'])]
    #[TestWith(['ПРОИЗВОДИТЕЛЬНОСТЬ', 'производительность'])]
    #[TestWith(['환불', "\u{1112}\u{116A}\u{11AB}\u{1107}\u{116E}\u{11AF}"])]
    #[TestWith(['用Redis缓存', 'redis'])]
    #[TestWith(['IT', 'it'])]
    public function testEachSpellingFindsTheOther(string $one, string $other): void
    {
        foreach ([[$one, $other], [$other, $one]] as [$text, $query]) {
            $catalog = new SkillCatalog([
                new Skill('head', $text, 'Fine.'),
                new Skill('body', 'Fine.', $text),
                new Skill('neither', 'Fine.', 'Fine.'),
            ]);
            self::assertSame(['head', 'body'], self::found($catalog, $query), $query);
        }
    }

    #[TestWith(['Python 3.11', '311'])]
    #[TestWith(['MySQL', 'my'])]
    #[TestWith(['JavaScript', 'java'])]
    #[TestWith(['Ask us what we do.', 'we need tea'])]
    public function testWhatIsNoMatch(string $body, string $query): void
    {
        self::assertSame([], self::found(new SkillCatalog([new Skill('x', 'Fine.', $body)]), $query));
    }

    public function testLimit(): void
    {
        self::assertSame(['refunds'], self::found($this->catalog(), 'refund', 1));
        self::assertSame([], self::found($this->catalog(), 'refund', 0));
    }

    public function testDisabledAndHiddenSkillsAreNotFound(): void
    {
        self::assertSame(['delivery'], self::found($this->catalog()->except(['refunds']), 'refund'));
        self::assertSame(['hidden'], self::found($this->catalog(), 'purge'));
        self::assertStringStartsWith('No skill matches', (new LoadSkill($this->catalog(), 100))->handle([
            'query' => 'hidden purge',
        ]));
    }

    public function testTheIndexIsCachedAndFollowsEdits(): void
    {
        SkillCatalog::clearCache();
        Folder::settle();
        $this->catalog();
        self::assertSame(0, SkillCatalog::cacheStatus()['index_bytes']);
        self::assertSame([], self::found($this->catalog(), 'zebra'));
        self::assertGreaterThan(0, SkillCatalog::cacheStatus()['index_bytes']);

        $this->folder->write(['skills/refunds/SKILL.md' => Folder::md('description: Refunds an order.', 'Zebras.')]);
        self::assertSame(['refunds'], self::found($this->catalog(), 'zebra'));
    }

    public function testSkillsInMemoryAreSearchedApartFromOtherCatalogs(): void
    {
        $tenant = fn($body) => new SkillCatalog([
            new Skill('inline', 'Fine.', 'Giraffe.'),
            "{$this->folder}/skills",
            ['name' => 'own', 'markdown' => Folder::md('description: Fine.', $body)],
        ]);

        self::assertSame(['own'], self::found($tenant('Zebra.'), 'zebra'));
        self::assertSame([], self::found($tenant('Camel.'), 'zebra'));
        self::assertSame(['inline'], self::found($tenant('Camel.'), 'giraffe'));
    }
}
