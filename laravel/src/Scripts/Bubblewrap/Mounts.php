<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Bubblewrap;

use Skillet\Laravel\Scripts\Files\Tree;
use Skillet\Laravel\Scripts\Limits;
use Skillet\Laravel\Scripts\Script;

/**
 * The sandbox's file system, as bwrap's options. A path that open_basedir hides from PHP counts as missing.
 *
 * @internal
 */
final readonly class Mounts
{
    /** Links into /usr on most systems. */
    private const array BESIDE_USR = ['/bin', '/sbin', '/lib', '/lib64'];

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
            ...array_map(static fn(string $path): array => ['--ro-bind-try', $path, $path], self::settings()),
            ...array_map(
                static fn(string $path): array => ['--symlink', "usr{$path}", $path],
                array_diff(self::BESIDE_USR, $unmerged),
            ),
        ];
        // Outermost first: a folder may hold the app, and the app a virtualenv.
        $layers = array_unique([...$shown, ...$hidden]);
        sort($layers, SORT_STRING);
        foreach ($layers as $path) {
            $steps[] = match (true) {
                !in_array($path, $hidden, strict: true) => ['--ro-bind', $path, $path],
                is_file($path) => ['--ro-bind', '/dev/null', $path],
                default => ['--tmpfs', $path],
            };
        }
        foreach ($this->folders as $given => $real) {
            if (AppFiles::innermost($shown, $given) === null) {
                $steps[] = ['--symlink', $real, $given];
            }
        }
        foreach ([...array_filter($hidden, is_dir(...)), '/dev', '/proc', '/'] as $path) {
            $steps[] = ['--remount-ro', $path];
        }

        return array_values(array_merge(...$steps));
    }

    /** @return list<string> What programs need of /etc. */
    private static function settings(): array
    {
        $paths = self::SETTINGS;
        // PHP's extensions, but not its php.ini or pools, which may hold secrets.
        foreach (Tree::names('/etc/php') as $version) {
            array_push($paths, "/etc/php/{$version}/mods-available", "/etc/php/{$version}/cli/conf.d");
        }

        return $paths;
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
