<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Support\Facades\DB;
use Laravel\Ai\Tools\Request;
use PHPUnit\Framework\Attributes\DataProvider;
use Skillet\Laravel\Ai\LoadSkill;
use Skillet\Laravel\Facades\Skills;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Laravel\Fixtures\Shop;
use Skillet\Tests\Laravel\Fixtures\SkillRow;
use UnexpectedValueException;

final class QueueTest extends TestCase
{
    private static function names(string $payload): array
    {
        $restored = unserialize($payload);

        return Skills::catalog($restored instanceof Agent ? $restored : new Agent([], [$restored]))->names();
    }

    /** The fixture is what 0.1 wrote, with the key in App::FILES. */
    public static function version1(): iterable
    {
        $stored = json_decode(file_get_contents(__DIR__ . '/Fixtures/load-skill-v1.json'), associative: true);
        $all = ['inline', 'refunds', 'row', 'shipping', 'theirs', 'worker'];
        foreach ([
            'every kind' => $all,
            'declared' => $all,
            'withTools' => $all,
            'defaults' => ['refunds', 'shipping'],
            'defaults and more' => ['inline', 'refunds', 'shipping'],
            'none' => [],
        ] as $case => $names) {
            yield $case => [$stored[$case], $names];
        }
    }

    #[DataProvider('version1')]
    public function test_what_the_first_release_queued_opens_and_can_be_queued_again(
        string $payload,
        array $names,
    ): void {
        config(['tenant' => 'worker']);

        self::assertSame($names, self::names($payload));
        self::assertSame($names, self::names(serialize(unserialize($payload))));
    }

    public function test_the_first_releases_bodies_and_files_are_whole(): void
    {
        config(['tenant' => 'worker']);
        $tool = unserialize(iterator_to_array(self::version1())['every kind'][0]);

        self::assertSame('A', $tool->handle(new Request(['name' => 'inline', 'path' => 'a.md'])));
        self::assertSame('B', $tool->handle(new Request(['name' => 'row', 'path' => 'b.md'])));
        self::assertStringContainsString('Late body.', $tool->handle(new Request(['name' => 'worker'])));
    }

    public function test_a_payload_names_no_internal_class(): void
    {
        $shop = Shop::withSkill('acme', 'own');
        $this->folder->write(['vendor/acme/none/composer.json' => '{}']);
        $payload = serialize((new LoadSkill())->withSkills([
            str('res*/skills'),
            $shop->skills(),
            $shop->skills()->with('shop'),
            Skills::packages(['acme/*']),
            Skills::catalog([new Skill('nested', 'Nested.', 'Body.')]),
            static fn() => [],
        ]));
        preg_match_all('/Skillet\\\\Laravel[\w\\\\]+/', $payload, $classes);

        self::assertSame([LoadSkill::class], $classes[0]);
        self::assertSame(['nested', 'own', 'refunds', 'shipping'], self::names($payload));
    }

    public function test_the_second_version_opens_and_a_later_one_is_refused(): void
    {
        $payload = 'O:28:"Skillet\Laravel\Ai\LoadSkill":2:{s:7:"version";i:2;s:7:"sources";a:1:{i:0;a:2:{i:0;s:8:"defaults";i:1;N;}}}';

        self::assertSame($payload, serialize(new LoadSkill()));
        self::assertSame(['refunds', 'shipping'], self::names($payload));
        self::assertFails(
            UnexpectedValueException::class,
            'later version',
            static fn() => unserialize(str_replace('i:2;', 'i:3;', $payload)),
        );
    }

    public function test_a_query_runs_in_the_worker_and_finds_only_its_tenants_rows(): void
    {
        $shop = Shop::withSkill('acme', 'before');
        Shop::withSkill('other', 'theirs');
        $payloads = [];
        foreach ([
            $shop->skills(),
            $shop->sharedSkills(),
            SkillRow::query()->whereBelongsTo($shop),
            DB::table('skills')->where('shop_id', $shop->id),
        ] as $query) {
            $payloads[] = serialize(new LoadSkill($query));
            $payloads[] = serialize((new Agent())->withTools([new LoadSkill([$query])]));
            $payloads[] = serialize(unserialize(end($payloads)));
        }
        $shop->skills()->update(['name' => 'after']);

        self::assertSame(array_fill(0, 12, ['after']), array_map(self::names(...), $payloads));
    }

    public function test_a_queued_query_keeps_out_what_its_callback_does(): void
    {
        Shop::withSkill('acme', 'own');
        Shop::withSkill('other', 'theirs');
        foreach ([SkillRow::query(), DB::table('skills')] as $query) {
            $query->afterQuery(static fn($rows) => $rows->where('shop_id', 1));
            self::assertSame(['own'], self::names(serialize(new LoadSkill($query))));
        }
    }

    public function test_a_queued_query_keeps_its_casts(): void
    {
        $shop = Shop::withSkill('acme', 'secret');
        $shop->skills()->update(['markdown' => encrypt("---\ndescription: Decrypted.\n---\nBody.", serialize: false)]);
        $tool = unserialize(serialize(new LoadSkill($shop->skills()->withCasts(['markdown' => 'encrypted']))));

        self::assertStringEndsWith('- secret: Decrypted.', $tool->description());
    }

    public function test_a_catalogs_broken_skill_still_holds_its_name(): void
    {
        $this->folder->write(['tenant/shipping/SKILL.md' => "---\nname: shipping\n---\n"]);
        $own = Skills::catalog([['name' => 'refunds', 'markdown' => ''], 'tenant', new Skill('7', 'Own.', 'Body.')]);
        $payload = serialize(new LoadSkill([$own, 'resources/skills']));

        self::assertSame(['7'], self::names($payload));
        self::assertSame(['7'], self::names(serialize(unserialize($payload))));
    }

    public function test_a_records_views_and_binary_files_fit_in_a_queues_json(): void
    {
        $this->folder->write(['resources/views/note.blade.php' => 'From {{ "a view" }}.']);
        $files = ['note.md' => view('note'), 'logo.png' => "\x89PNG\xff"];
        $tool = new LoadSkill([['name' => 'row', 'markdown' => "---\ndescription: A row.\n---\n", 'files' => $files]]);
        $restored = unserialize(json_decode(json_encode(serialize($tool), JSON_THROW_ON_ERROR)));
        $skill = Skills::catalog(new Agent([], [$restored]))->get('row');

        self::assertSame(['From a view.', "\x89PNG\xff"], [$skill->read('note.md'), $skill->bytes('logo.png')]);
    }

    public function test_an_agent_that_holds_the_defaults_gets_the_workers(): void
    {
        Skills::sourcesUsing(static fn() => new Skill(config('tenant'), 'Own.', 'Body.'));
        $payload = serialize(new Agent([Skills::defaults()]));
        config(['tenant' => 'worker']);

        self::assertSame(['worker'], self::names($payload));
    }
}
