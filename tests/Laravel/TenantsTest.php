<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Closure;
use Fiber;
use Illuminate\Database\QueryException;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Event;
use Laravel\Ai\Events\PromptingAgent;
use PHPUnit\Framework\Attributes\DataProvider;
use RuntimeException;
use Skillet\Laravel\Ai\LoadSkill;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Procedures\ProcedureContext;
use Skillet\Skill;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Laravel\Fixtures\Shop;
use Skillet\Tests\Laravel\Fixtures\SkillRow;
use Skillet\Tests\Laravel\Fixtures\TenantAgent;
use WeakReference;

final class TenantsTest extends TestCase
{
    public static function kindsOfSource(): iterable
    {
        yield 'a relation' => [static fn(Shop $shop) => $shop->skills()];
        yield 'a relation with a pivot' => [static fn(Shop $shop) => $shop->sharedSkills()];
        yield 'an Eloquent query' => [static fn(Shop $shop) => SkillRow::query()->whereBelongsTo($shop)];
        yield 'a plain query' => [static fn(Shop $shop) => DB::table('skills')->where('shop_id', $shop->id)];
        yield 'a package' => [static fn(Shop $shop) => Skills::packages(["{$shop->name}/skills"])];
        yield 'a disk' => [static fn(Shop $shop) => Skills::disk('local', $shop->name)];
        yield 'a pattern' => [static fn(Shop $shop) => "vendor/{$shop->name}/*/resources/boost/skills"];
        yield 'a catalog' => [static fn(Shop $shop) => Skills::catalog($shop->skills())];
    }

    #[DataProvider('kindsOfSource')]
    public function test_a_tenants_source_works_everywhere_and_reaches_no_other_tenant(Closure $source): void
    {
        Skills::sourcesUsing(static fn(array $configured) => [$source(app(Shop::class)), $configured]);
        $kept = new Agent([], [new LoadSkill()]);
        $queued = serialize($kept);

        foreach (['acme', 'bolt'] as $name) {
            $shop = Shop::withSkill($name, 'refunds');
            $this->folder->write([
                "vendor/{$name}/skills/composer.json" => '{}',
                "vendor/{$name}/skills/resources/boost/skills/refunds/SKILL.md" => $shop->skills[0]->markdown,
            ]);
            Skills::disk('local', $name)->put(Skill::parse($shop->skills[0]->markdown));
            $this->app->instance(Shop::class, $shop);
            $model = Skills::fake([self::load('refunds'), 'Done.', 'Done.']);
            Skills::conversation()->prompt('Go.');
            Skills::procedure('refunds')->run(new ProcedureContext());

            foreach ([
                Skills::catalog()->search('private')[0]->instructions,
                self::latest($model->requests[1]),
                self::everythingIn($model->requests[2]),
                $kept->toolsForPrompt()[0]->description(),
                unserialize($queued)->toolsForPrompt()[0]->description(),
                unserialize(serialize(new LoadSkill([$source($shop)])))->description(),
                $this->console('skills:show refunds'),
                $this->console('skills:search private'),
            ] as $seen) {
                self::assertMatchesRegularExpression("/(Body of|Private to) {$name}/", $seen);
                self::assertStringNotContainsString($name === 'acme' ? 'bolt' : 'acme', $seen);
            }
            self::assertStringContainsString('2 skills loaded', $this->console('skills:validate --strict'));
        }
    }

    public function test_the_closure_stands_in_for_the_configured_sources_and_only_for_them(): void
    {
        Skills::sourcesUsing(static fn() => new Skill('own', 'Own.', 'Body.'));
        self::assertSame(['own'], Skills::catalog()->names());
        self::assertSame(['refunds', 'shipping'], Skills::catalog(['resources/skills'])->names());

        Skills::sourcesUsing(static fn() => null);
        self::assertSame([], Skills::catalog()->names());

        Skills::sourcesUsing(static fn() => [Skills::catalog()->only(['refunds'])]);
        self::assertSame(['refunds'], Skills::catalog()->names());
    }

    public function test_the_closure_waits_for_the_prompt_and_nothing_keeps_what_it_returned(): void
    {
        Skills::sourcesUsing(static fn() => app('skill'));
        $agent = new Agent([], [new LoadSkill()]);
        $tools = $agent->toolsForPrompt();
        Event::listen(PromptingAgent::class, static fn() => app()->scoped(
            'skill',
            static fn() => new Skill('own', 'Own.', 'Body.'),
        ));
        $agent->begin($tools);
        self::assertStringEndsWith('- own: Own.', $tools[0]->description());
        $agent->declared[0]->description();

        $skill = WeakReference::create(app('skill'));
        unset($tools);
        $this->app->forgetScopedInstances();
        gc_collect_cycles();
        self::assertNull($skill->get());
    }

    public function test_a_closure_that_fails_or_waits_never_leaves_a_tenant_with_the_shared_skills(): void
    {
        Skills::sourcesUsing(static function () {
            $name = Fiber::getCurrent() === null
                ? config('tenant') ?? throw new RuntimeException('No tenant.')
                : Fiber::suspend();

            return new Skill($name, 'Own.', 'Body.');
        });
        self::assertFails(RuntimeException::class, 'No tenant.', Skills::catalog(...));
        $waiting = new Fiber(Skills::catalog(...));
        $waiting->start();
        config(['tenant' => 'acme']);

        self::assertSame(['acme'], Skills::catalog()->names());
        $waiting->resume('bolt');
        self::assertSame(['bolt'], $waiting->getReturn()->names());
    }

    public function test_a_query_runs_anew_for_each_catalog_and_throws_when_it_fails(): void
    {
        $shop = Shop::withSkill('acme', 'before');
        $relation = $shop->sharedSkills();
        self::assertSame(['before'], Skills::catalog($relation)->names());
        $shop->skills()->update(['name' => 'after']);

        self::assertSame(['after'], Skills::catalog($relation)->names());
        self::assertSame(['after'], Skills::catalog($shop)->names());
        self::assertFails(QueryException::class, 'no such table', static fn() => Skills::catalog(DB::table('gone')));
    }

    public function test_each_tenants_broken_record_is_logged_once_and_still_holds_its_name(): void
    {
        $name = 'policy-' . bin2hex(random_bytes(4));
        $shared = new Skill($name, 'Shared.', 'Body.');
        $shops = [Shop::withSkill('acme', $name, ''), Shop::withSkill('bolt', $name, '')];
        foreach ([...$shops, ...$shops] as $shop) {
            self::assertSame([], Skills::catalog([$shop->skills(), $shared])->names());
        }

        self::assertSame(2, substr_count($this->log(), 'Skillet left something out'));

        foreach ([1, 2, 1] as $shop) {
            Skills::catalog([['shop_id' => $shop, 'name' => $name, 'markdown' => '']]);
        }
        self::assertSame(4, substr_count($this->log(), 'Skillet left something out'));
    }

    public function test_each_command_runs_as_a_tenant_and_leaves_none_behind(): void
    {
        Shop::withSkill('acme', 'of-acme');
        Shop::withSkill('bolt', 'of-bolt');
        self::assertStringContainsString('Skills::runAsTenantUsing()', $this->console(
            'skills:list --tenant=1',
            status: 1,
        ));

        Skills::sourcesUsing(static fn() => app()->bound('shop') ? app('shop')->skills() : []);
        Skills::runAsTenantUsing(static function (string $id, Closure $command) {
            app()->instance('shop', Shop::findOrFail($id));
            app()->instance(SkillRow::class, new SkillRow(['name' => "shop-{$id}"]));
            $command();
            app()->offsetUnset('shop');
        });
        foreach (['skills:list', 'skills:show', 'skills:search private'] as $command) {
            self::assertStringContainsString('of-acme', $this->console("{$command} --tenant=1"));
            self::assertStringContainsString('of-bolt', $this->console("{$command} --tenant=2"));
            self::assertStringNotContainsString('of-bolt', $this->console($command));
        }
        foreach ([1, 2] as $id) {
            self::assertStringContainsString(
                "for-shop-{$id}",
                $this->console('skills:list', ['--tenant' => $id, '--agent' => TenantAgent::class]),
            );
        }
        $this->console('skills:show of-bolt --tenant=1', status: 1);
        self::assertStringContainsString('No query results', $this->console('skills:validate --tenant=3', status: 1));

        Skills::runAsTenantUsing(static fn() => null);
        self::assertStringContainsString('never called it', $this->console('skills:validate --tenant=1', status: 1));
    }
}
