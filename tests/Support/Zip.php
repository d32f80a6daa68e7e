<?php

declare(strict_types=1);

namespace Skillet\Tests\Support;

/** Writes a zip byte by byte, so that a test can have what no well-behaved packer makes. */
final class Zip
{
    /** Each path maps to its bytes, or to the fields of entry() that differ. `name` there stands for the path. */
    public static function of(array $files, string $comment = ''): string
    {
        $body = '';
        $directory = '';
        foreach ($files as $path => $file) {
            [$local, $central] = self::entry(
                (is_string($file) ? ['data' => $file] : $file) + ['name' => (string) $path, 'offset' => strlen($body)],
            );
            $body .= $local;
            $directory .= $central;
        }
        $end = pack(
            'a4x4vvVVv',
            "PK\5\6",
            count($files),
            count($files),
            strlen($directory),
            strlen($body),
            strlen($comment),
        );

        return $body . $directory . $end . $comment;
    }

    public static function below(string $folder, array $files): array
    {
        return array_combine(array_map(static fn($path) => "{$folder}/{$path}", array_keys($files)), $files);
    }

    private static function entry(array $given): array
    {
        $entry = $given
        + ['data' => '', 'method' => 8, 'flags' => 0, 'system' => 3, 'mode' => 0o100_644, 'extra' => ''];
        $entry += ['size' => strlen($entry['data']), 'crc' => crc32($entry['data'])];
        $packed = $entry['packed'] ?? ($entry['method'] === 8 ? gzdeflate($entry['data']) : $entry['data']);
        $sizes = pack('VVV', $entry['crc'], $entry['packedSize'] ?? strlen($packed), $entry['size']);
        $head = pack('vvvvv', 20, $entry['flags'], $entry['method'], 0, 33);
        $lengths = pack('vv', strlen($entry['name']), strlen($entry['extra']));
        $name = $entry['name'] . $entry['extra'];
        // With bit 3, a packer that streams puts the sizes after the data.
        $local = ($entry['flags'] & 8) === 0
            ? "PK\3\4{$head}{$sizes}{$lengths}{$name}{$packed}"
            : "PK\3\4{$head}" . pack('x12') . "{$lengths}{$name}{$packed}PK\7\10{$sizes}";
        $place = pack('x6VV', $entry['mode'] << 16, $entry['offset']);

        return [$local, "PK\1\2" . pack('CC', 20, $entry['system']) . $head . $sizes . $lengths . $place . $name];
    }
}
