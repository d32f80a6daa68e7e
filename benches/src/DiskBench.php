<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Illuminate\Contracts\Console\Kernel;
use Illuminate\Contracts\Filesystem\Filesystem;
use Illuminate\Filesystem\FilesystemAdapter;
use Illuminate\Support\Facades\Storage;
use Skillet\Laravel\Facades\Skills;
use Skillet\SkillCatalog;
use Skillet\Tests\Support\App;
use Skillet\Tests\Support\Folder;
use Symfony\Component\Yaml\Yaml;

/** A prompt's catalog from a disk. The files are local, so this is the processor's share: on S3 each read is a request too. */
final readonly class DiskBench
{
    private const array SIZES = [10, 100, 2000];
    private const string OURS = 'Skills::disk(), local';

    public function __construct(
        private Sample $sample,
    ) {}

    public function run(): void
    {
        $app = new Folder(App::FILES);
        App::in($app->path)->make(Kernel::class)->bootstrap();
        $folders = array_map($this->sample->folder(...), self::SIZES);
        // A file is read on each prompt until it is this old.
        sleep(2);

        Report::columns(['An unchanged disk', ...Report::sizes(self::SIZES)], array_map(self::measure(...), $folders));
    }

    /** @return array<string, string> */
    private static function measure(string $folder): array
    {
        $local = Storage::build($folder);
        $other = new FilesystemAdapter($local->getDriver(), $local->getAdapter(), $local->getConfig());
        $catalog = static fn(Filesystem $disk): string => Skills::catalog([Skills::disk($disk)])->toXml();
        $times = (new Race())
            ->add('Storage and symfony/yaml', static fn(): array => self::byHand($local))
            ->add("Flysystem's listing alone", static fn(): array => $local
                ->getDriver()
                ->listContents('', true)
                ->toArray())
            ->add("Skills::disk(), through Flysystem's listing", static fn(): string => $catalog($other))
            ->add(self::OURS, static fn(): string => $catalog($local))
            ->run(1.5);
        $times[self::OURS . ", a worker's first prompt"] = Race::alone(static function () use ($catalog, $local): void {
            SkillCatalog::clearCache();
            $catalog($local);
        });

        return array_map(
            static fn(float $time): string => (
                Report::time($time) . ' (' . Report::number($time / $times[self::OURS]) . '×)'
            ),
            $times,
        );
    }

    /** @return list<mixed> */
    private static function byHand(Filesystem $disk): array
    {
        return array_map(static fn(string $folder): mixed => Yaml::parse(
            PhpLoader::split($disk->get("{$folder}/SKILL.md"))[0],
        ), $disk->directories());
    }
}
