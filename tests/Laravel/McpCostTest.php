<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Support\Facades\Storage;
use PHPUnit\Framework\Attributes\RequiresOperatingSystem;
use Skillet\Laravel\Facades\Skills;
use Skillet\Tests\Support\Bucket;
use Skillet\Tests\Support\Folder;
use Skillet\Tests\Support\Zip;

/** What a listing reads. */
final class McpCostTest extends McpTestCase
{
    #[RequiresOperatingSystem('Linux')]
    public function testAWarmPageReadsNoFile(): void
    {
        $this->serve();
        $this->skills([
            'refunds/large.bin' => random_bytes(1 << 20),
            'long/SKILL.md' => Folder::md('description: D.', str_repeat('a', 1 << 19)),
        ]);
        Folder::settle();
        $read = static fn() => (int) substr(file_get_contents('/proc/self/io'), strlen('rchar: '));
        $cold = $this->rpc('skills/list')->content();

        $before = $read();
        $warm = $this->rpc('skills/list')->content();

        self::assertLessThan(1 << 16, $read() - $before);
        self::assertSame($cold, $warm);
    }

    public function testAPageOfADiskFetchesOnlyItsOwnSkillsAndOnlyOnce(): void
    {
        $this->serve();
        foreach (range(100, 204) as $number) {
            $this->folder->write([
                "disk/s{$number}/SKILL.md" => Folder::md('description: D.'),
                "disk/s{$number}/a.bin" => "\0{$number}",
            ]);
        }
        $this->folder->write(['disk/packed.skill' => Zip::of([
            'SKILL.md' => Folder::md('description: D.'),
            'a.bin' => "\0",
        ])]);
        $bucket = new Bucket("{$this->folder}/disk", hasETags: true);
        Storage::set('files', $bucket->disk());
        Skills::sourcesUsing(static fn() => Skills::disk('files'));

        $cold = $this->rpc('skills/list');
        self::assertCount(99, preg_grep('/a\.bin$/', $bucket->drain()));
        self::assertSame('sha256:' . hash('sha256', "\0"), $cold->json('result.skills.0.resources.1.digest'));
        self::assertSame($cold->content(), $this->rpc('skills/list')->content());
        self::assertSame(['list'], $bucket->drain());

        $bucket->isDown = true;
        self::assertError($this->rpc('skills/list'), -32_603);
    }
}
