<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Bubblewrap;

use Illuminate\Support\Arr;
use Skillet\Laravel\Scripts\Files\Tree;
use Skillet\Laravel\Scripts\Limits;
use Skillet\Laravel\Scripts\Script;

/**
 * The sandbox's file system, as bwrap's options.
 *
 * @internal
 */
final readonly class Mounts
{
    /** Links into /usr on most systems. */
    private const array BESIDE_USR = ['/bin', '/sbin', '/lib', '/lib64'];

    /** @var list<string> What programs need of /etc. supervise.sh adds the extensions of PHP. */
    private const array SETTINGS = ['/etc/alternatives', '/etc/ld.so.cache', '/etc/fonts', '/etc/matplotlibrc'];

    /** @var array<string, string> The real path of each folder that the config adds. */
    private array $folders;

    public function __construct()
    {
        $this->folders = AddedFolders::configured();
    }

    /** @return list<string> */
    public function programFolders(): array
    {
        return array_map(static fn(string $folder): string => "{$folder}/bin", array_values($this->folders));
    }

    /** @return list<string> */
    public function arguments(string $skill, Limits $limits): array
    {
        $unmerged = array_filter(self::BESIDE_USR, static fn(string $path): bool => Tree::type($path) === 'dir');
        $shown = ['/usr', ...$unmerged, ...array_values($this->folders)];
        $hidden = AppFiles::within($shown);

        $steps = [
            // One tmpfs, so that one size bounds both folders.
            ['--size', (string) $limits->disk, '--tmpfs', '/sandbox'],
            ['--dir', '/sandbox/workspace', '--dir', '/sandbox/tmp'],
            ['--symlink', 'sandbox/tmp', '/tmp', '--chdir', '/sandbox/workspace'],
            ['--dev', '/dev', '--size', (string) min($limits->disk, 64 << 20), '--tmpfs', '/dev/shm'],
            ['--proc', '/proc', ...self::withoutSystemV()],
            ['--file', '20', '/etc/passwd', '--file', '21', '/etc/hosts'],
            ['--ro-bind', $skill, Script::SKILL_FOLDER],
            $this->nodeModules(),
            ...array_map(static fn(string $path): array => ['--ro-bind-try', $path, $path], self::SETTINGS),
            ...array_map(
                static fn(string $path): array => ['--symlink', "usr{$path}", $path],
                array_diff(self::BESIDE_USR, $unmerged),
            ),
        ];
        // Outermost first: a folder may hold the app, and the app a virtualenv.
        $layers = array_unique([...$shown, ...$hidden]);
        sort($layers, SORT_STRING);
        $hiddenFolders = array_filter($hidden, static fn(string $path): bool => (Tree::type($path) ?? 'dir') === 'dir');
        foreach ($layers as $path) {
            $steps[] = match (true) {
                in_array($path, $hiddenFolders, strict: true) => ['--tmpfs', $path],
                in_array($path, $hidden, strict: true) => ['--ro-bind', '/dev/null', $path],
                default => ['--ro-bind', $path, $path],
            };
        }
        foreach ($this->folders as $given => $real) {
            if (AppFiles::innermost($shown, $given) === null) {
                $steps[] = ['--symlink', $real, $given];
            }
        }
        foreach ([...$hiddenFolders, '/dev', '/proc', '/'] as $path) {
            $steps[] = ['--remount-ro', $path];
        }

        return array_values(array_merge(...$steps));
    }

    /**
     * Node looks for packages in the folders above a script. An ES module ignores NODE_PATH.
     *
     * @return list<string>
     */
    private function nodeModules(): array
    {
        $folder = Arr::first($this->folders, static fn(string $folder): bool => is_dir("{$folder}/node_modules"));

        return $folder === null ? [] : ['--symlink', "{$folder}/node_modules", '/node_modules'];
    }

    /**
     * System V objects hold memory that belongs to no process. Older kernels let only the real root set these.
     *
     * @return list<string>
     */
    private static function withoutSystemV(): array
    {
        $limits = '--file 6 /proc/sys/kernel/shmall --file 7 /proc/sys/kernel/msgmni --file 8 /proc/sys/kernel/sem';

        return version_compare(php_uname('r'), '6.9', '>=') ? explode(' ', $limits) : [];
    }
}
