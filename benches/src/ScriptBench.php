<?php

declare(strict_types=1);

namespace Skillet\Benches;

use Illuminate\Contracts\Console\Kernel;
use Skillet\Laravel\Contracts\Sandbox;
use Skillet\Laravel\Facades\Skills;
use Skillet\Laravel\Scripts\SandboxException;
use Skillet\Laravel\Scripts\Workspace;
use Skillet\Tests\Support\App;
use Skillet\Tests\Support\Folder;

/** What Skills::script() adds to the same script run bare. */
final readonly class ScriptBench
{
    private const string SCRIPT = 'read -r line <in.csv; echo "$line" >out.txt; echo done';

    /** The files of the skill, 4 KiB each, and the bytes in the workspace. */
    private const array CASES = [
        'A skill of 5 files' => [5, 10_000],
        'A skill of 100 files' => [100, 10_000],
        'A skill of 1,000 files' => [1000, 10_000],
        '5 files, and 10 MB in the workspace' => [5, 10_000_000],
    ];

    public function run(): void
    {
        $folder = new Folder(App::FILES);
        App::in($folder->path)->make(Kernel::class)->bootstrap();
        try {
            app(Sandbox::class)->check();
        } catch (SandboxException $failure) {
            echo "\nScripts are not measured. {$failure->getMessage()}\n";

            return;
        }

        Report::table(
            [
                'A shell script that reads a file and writes one',
                'Bare',
                'In the sandbox',
                'Added',
            ],
            array_map(static fn(array $case): array => self::measure($folder, ...$case), self::CASES),
        );
    }

    /** @return list<string> */
    private static function measure(Folder $folder, int $files, int $bytes): array
    {
        $name = "skill-{$files}-{$bytes}";
        $skill = "resources/skills/{$name}";
        $input = str_repeat("a,b,c,d,e\n", $bytes / 10);
        $folder->write([
            "{$skill}/SKILL.md" => Folder::md('description: Runs.'),
            "{$skill}/run.sh" => self::SCRIPT,
            'bare/in.csv' => $input,
        ]);
        for ($file = 2; $file < $files; $file++) {
            $folder->write(["{$skill}/assets/" . ($file % 10) . "/{$file}.txt" => bin2hex(random_bytes(2048))]);
        }
        Folder::settle();
        $workspace = (new Workspace())->put('in.csv', $input);
        $sandboxed = static fn() => Skills::script($name, 'run.sh', [], $workspace);

        $times = (new Race())->add('bare', static function () use ($folder, $skill): void {
            $process = proc_open(
                ['/bin/bash', "{$folder}/{$skill}/run.sh"],
                [1 => ['pipe', 'w']],
                $pipes,
                "{$folder}/bare",
                [],
            );
            stream_get_contents($pipes[1]);
            proc_close($process);
        })->add('sandboxed', $sandboxed)->run(2);

        return array_map(Report::time(...), [
            ...array_values($times),
            $times['sandboxed'] - $times['bare'],
        ]);
    }
}
