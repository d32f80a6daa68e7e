<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Contracts\Filesystem\Filesystem;
use InvalidArgumentException;
use Override;
use Skillet\Laravel\Contracts\Source;
use Skillet\Laravel\Sources\Disks\Entry;
use Skillet\Laravel\Sources\Disks\Reference;
use Skillet\Laravel\Sources\Disks\Store;
use Skillet\Laravel\Support\Extension;
use Skillet\Skill;
use ValueError;

/** The skill folders and archives below a prefix of one of Laravel's disks. */
final class Disk implements Source
{
    private const int VERSION = 1;

    private Reference $disk;

    private string $prefix;

    public function __construct(string|Filesystem $disk, string $prefix = '')
    {
        $this->disk = new Reference($disk);
        $this->prefix = Store::prefix($prefix);
    }

    /** @return list<StoredSkills> */
    #[Override]
    public function skills(): array
    {
        $source = "{$this->disk->label()}:{$this->prefix}";
        $records = array_map(static fn(Entry $entry): array => $entry->record($source), Entry::all($this->store()));

        return [new StoredSkills($records)];
    }

    /** Writes NAME.skill in one step, and then removes any other folder or archive of that skill. */
    public function put(Skill $skill): void
    {
        $archive = $skill->toArchive();
        $path = "{$skill->name}.skill";
        $store = $this->store();
        $outdated = [];
        foreach (Entry::all($store) as $entry) {
            $holdsIt = $entry->skillName() === $skill->name;
            if ($entry->path === $path && !$holdsIt) {
                throw new InvalidArgumentException("[{$path}] holds another skill, [{$entry->skillName()}].");
            }
            if ($entry->path !== $path && $holdsIt) {
                $outdated[] = $entry;
            }
        }

        $store->replace($path, $archive);
        foreach ($outdated as $entry) {
            $entry->delete();
        }
    }

    /** Removes each folder and archive of that skill, and tells whether there was one. The name is never taken for a path. */
    public function delete(string $name): bool
    {
        Extension::ensure();
        $entries = array_filter(
            Entry::all($this->store()),
            static fn(Entry $entry): bool => $entry->skillName() === $name,
        );
        // The one that wins goes last, so that no reader sees a skill that it had hidden.
        foreach (array_reverse($entries) as $entry) {
            $entry->delete();
        }

        return $entries !== [];
    }

    /** @return array{version: int, disk: string|array<mixed>, prefix: string} */
    public function __serialize(): array
    {
        return ['version' => self::VERSION, 'disk' => $this->disk->portable(), 'prefix' => $this->prefix];
    }

    /** @param array{version: int, disk: string|array<mixed>, prefix: string} $data */
    public function __unserialize(array $data): void
    {
        if ($data['version'] !== self::VERSION) {
            throw new ValueError('This is not a disk that this version of Skillet serialized.');
        }
        $this->disk = new Reference($data['disk']);
        $this->prefix = $data['prefix'];
    }

    private function store(): Store
    {
        return Store::of($this->disk->resolve(), $this->prefix);
    }
}
