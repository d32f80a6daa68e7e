<?php

declare(strict_types=1);

// asset.php COMMAND ARGUMENTS...: what scripts/dist and scripts/install ask of the PHP that an asset is for. It runs on PHP 8.2.

namespace Skillet\Scripts;

use FilesystemIterator;
use Phar;
use PharData;
use RecursiveDirectoryIterator;
use RecursiveIteratorIterator;
use Throwable;

/** The name that PIE looks for. */
function name(string $tag): string
{
    $maps = is_readable('/proc/self/maps') ? file_get_contents('/proc/self/maps') : '';
    $libc = match (true) {
        PHP_OS_FAMILY !== 'Linux' => 'bsdlibc',
        str_contains($maps, '/ld-musl-') => 'musl',
        default => 'glibc',
    };

    return strtolower(sprintf(
        'php_skillet-%s_php%d.%d-%s-%s-%s%s-%s.zip',
        $tag,
        PHP_MAJOR_VERSION,
        PHP_MINOR_VERSION,
        str_replace('aarch64', 'arm64', php_uname('m')),
        PHP_OS_FAMILY,
        $libc,
        PHP_DEBUG ? '-debug' : '',
        PHP_ZTS ? 'zts' : 'nts',
    ));
}

/** A branch keeps its version number from one commit to the next, so an asset records what it was built from. */
function sources(): string
{
    $files = ['Cargo.toml', 'Cargo.lock', 'build.rs'];
    $tree = new RecursiveIteratorIterator(new RecursiveDirectoryIterator('src', FilesystemIterator::SKIP_DOTS));
    array_push($files, ...preg_grep('~/[^./][^/]*\.rs$~', array_keys(iterator_to_array($tree))));
    sort($files, SORT_STRING);

    return hash('sha256', implode('', array_map(static fn(string $file): string => hash_file(
        'sha256',
        $file,
    ), $files)));
}

/** Where the repository that Composer installed this package from keeps its assets. Without Composer, that is this checkout. */
function releases(string $tag): string
{
    $installed = '../../composer/installed.json';
    if (!is_file($installed)) {
        return getcwd() . '/dist';
    }
    $packages = json_decode(file_get_contents($installed), associative: true)['packages'] ?? [];
    $package = array_column($packages, null, 'name')['skillet/laravel'] ?? [];
    $origin = $package['source']['url'] ?? $package['dist']['url'] ?? '';

    // A host serves its pages over HTTPS, whichever way git reaches it.
    $origin = preg_replace(
        ['~^(?:ssh|git)://(?:[^@/]+@)?([^:/]+)(?::\d+)?/~', '~^[^@/:]+@([^:/]+):/?~', '~^file://~'],
        ['https://$1/', 'https://$1/', ''],
        $origin,
    );
    if (preg_match('~^https?://~', $origin) === 1) {
        return array_key_exists('source', $package)
            ? preg_replace('~(\.git)?/*$~', '', $origin, limit: 1) . "/releases/download/{$tag}"
            : '';
    }
    // Composer's relative paths start at the app.
    $path = str_starts_with($origin, '/') ? $origin : dirname(getcwd(), 3) . "/{$origin}";

    return match (true) {
        $origin === '' => '',
        is_file($path) => dirname($path),
        default => preg_replace('~(/\.git)?/*$~', '', $path, limit: 1) . '/dist',
    };
}

/** Composer needs Phar, so it is there where zip and unzip may not be. The user's ini files, which load it, are not read here. */
function archive(string $zip): PharData
{
    extension_loaded('phar') || dl('phar');

    return new PharData($zip);
}

function pack(string $library, string $zip): void
{
    $archive = archive($zip);
    $archive->addFile($library, 'skillet.so');
    $archive->addFromString('sources.sha256', sources());
    $archive->compressFiles(Phar::GZ);
}

function unpack(string $zip, string $folder): void
{
    archive($zip)->extractTo($folder);
}

function checksum(string $file): string
{
    return hash_file('sha256', $file);
}

try {
    echo (__NAMESPACE__ . "\\{$argv[1]}")(...array_slice($argv, 2));
} catch (Throwable $failure) {
    fwrite(STDERR, $failure->getMessage() . "\n");
    exit(1);
}
