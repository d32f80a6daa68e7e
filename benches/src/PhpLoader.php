<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Closure;
use Illuminate\Support\Str;
use Laravel\Ai\Ai;
use Laravel\Ai\Tools\LoadSkill;
use Skillet\Tests\Support\Folder;
use Symfony\Component\Yaml\Yaml;

/** What an app can do without the extension. Each loader returns the catalog's text. */
final class PhpLoader
{
    public static function baselineName(): string
    {
        return class_exists(Ai::class) ? 'laravel/ai' : "laravel/ai's steps, rewritten here";
    }

    public static function baseline(string $folder): string
    {
        return (
            class_exists(Ai::class)
                ? (string) (new LoadSkill([$folder]))->description()
                : self::load($folder, Yaml::parse(...))
        );
    }

    /** @return list<string> The YAML and the body, or nothing. */
    public static function split(string $markdown): array
    {
        return preg_match('/\A---\R(.*?)\R---\R?(.*)\z/s', $markdown, $parts) === 1 ? [$parts[1], $parts[2]] : [];
    }

    /** Glob, read, regex, YAML, squish, sort. */
    public static function load(string $folder, Closure $parseYaml): string
    {
        $skills = [];
        foreach (glob("{$folder}/*/SKILL.md") as $file) {
            [$yaml, $body] = self::split(file_get_contents($file));
            $fields = $parseYaml($yaml);
            $skills[$fields['name']] ??= [Str::squish($fields['description']), trim($body)];
        }
        ksort($skills);
        $text = 'Available skills:';
        foreach ($skills as $name => [$description]) {
            $text .= "\n- {$name}: {$description}";
        }

        return $text;
    }

    /** Writes the finished text and each file's mtime as a PHP file for OPcache to hold, and returns its path. */
    public static function compile(string $folder, Folder $into): string
    {
        $files = [$folder, ...glob("{$folder}/*/SKILL.md")];
        $compiled = [
            'text' => self::baseline($folder),
            'mtimes' => array_combine($files, array_map(filemtime(...), $files)),
        ];
        $name = md5($folder) . '.php';
        $into->write([$name => '<?php return ' . var_export($compiled, true) . ';']);

        return "{$into}/{$name}";
    }

    public static function compiled(string $file): string
    {
        return (require $file)['text'];
    }

    public static function compiledAndChecked(string $file): ?string
    {
        $compiled = require $file;
        foreach ($compiled['mtimes'] as $path => $mtime) {
            if (filemtime($path) !== $mtime) {
                return null;
            }
        }

        return $compiled['text'];
    }
}
