<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Support\Facades\Context;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Queue;
use Skillet\Laravel\Ai\LoadSkill;
use Skillet\Laravel\Facades\Skills;
use Skillet\Tests\Laravel\Fixtures\Agent;
use Skillet\Tests\Laravel\Fixtures\RecordSkills;
use Skillet\Tests\Laravel\Fixtures\Shop;
use Skillet\Tests\Support\Php;

/** Laravel's own worker, in another process, on the database driver. */
final class QueueWorkerTest extends TestCase
{
    private const string WORKER = <<<'PHP'
        require $argv[1] . '/tests/bootstrap.php';
        Skillet\Tests\Support\App::in($argv[2])->make(Illuminate\Contracts\Console\Kernel::class)->bootstrap();
        config(['database.connections.sqlite.database' => base_path('db'), 'queue.failed.driver' => 'null']);
        Skillet\Laravel\Facades\Skills::sourcesUsing(fn ($configured) => [
            Skillet\Tests\Laravel\Fixtures\Shop::find(Context::get('shop'))?->skills(),
            $configured,
        ]);
        app()->instance('kept', new Skillet\Laravel\Ai\LoadSkill());
        exit(Artisan::call("queue:work database --sleep=0 {$argv[3]}"));
        PHP;

    public function test_nothing_of_a_tenant_outlives_its_job(): void
    {
        $this->folder->write(['db' => '']);
        config(['database.connections.sqlite.database' => base_path('db')]);
        DB::purge();
        DB::unprepared(
            'create table jobs (id integer primary key autoincrement, queue, payload, attempts integer, reserved_at integer, available_at integer, created_at integer)',
        );
        $acme = Shop::withSkill('acme', 'refunds');
        $bolt = Shop::withSkill('bolt', 'refunds');
        $broken = Shop::withSkill('broken', 'refunds', '');
        $queue = static fn(?Shop $shop, Agent $agent, bool $fails = false) => Context::scope(
            static fn() => Queue::connection('database')->push(new RecordSkills($agent, $fails)),
            $shop === null ? [] : ['shop' => $shop->id],
        );
        $with = static fn(mixed $own) => (new Agent())->withTools([new LoadSkill([$own, 'resources/skills'])]);

        $queue($acme, $with($acme->skills()));
        $queue($acme, new Agent([Skills::defaults()]), fails: true);
        $queue(null, new Agent([], [new LoadSkill()]));
        $queue($bolt, $with(static fn() => Shop::find(Context::get('shop'))->skills));
        $queue($broken, $with(Skills::catalog($broken->skills())));
        $queue($acme, $with($acme->skills));
        Php::run(self::WORKER, [Php::ROOT, $this->folder, '--once']);
        Php::run(self::WORKER, [Php::ROOT, $this->folder, '--stop-when-empty']);

        $expected = ['Body of acme', 'Body of acme', 'the policy', 'Body of bolt', 'does not exist', 'Body of acme'];
        $jobs = file(base_path('seen'));
        self::assertCount(count($expected), $jobs, $this->log());
        foreach ($jobs as $position => $line) {
            $seen = json_decode($line, associative: true);
            self::assertSame(0, $seen['loaded before']);
            self::assertStringContainsString($expected[$position], $seen['own']);
            self::assertSame($seen['own'], $seen['kept']);
        }
    }
}
