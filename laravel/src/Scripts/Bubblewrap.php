<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts;

use Override;
use Skillet\Laravel\Contracts\Sandbox;
use Skillet\Laravel\Scripts\Bubblewrap\Capture;
use Skillet\Laravel\Scripts\Bubblewrap\Diagnosis;
use Skillet\Laravel\Scripts\Bubblewrap\Listing;
use Skillet\Laravel\Scripts\Bubblewrap\Mounts;
use Skillet\Laravel\Scripts\Bubblewrap\Supervisor;
use Skillet\Laravel\Scripts\Files\TempFolder;
use Skillet\Laravel\Scripts\Files\Tree;

/**
 * The default sandbox. A script works on a copy of its workspace in a tmpfs, so the kernel bounds its size,
 * and only the bytes of regular files come back.
 */
final readonly class Bubblewrap implements Sandbox
{
    private const int KILLED = 128 + 9;

    /**
     * Process 1. It closes what supervise.sh opened for bwrap, and holds the script back until the workspace is filled.
     * When it ends, the kernel ends every other process.
     */
    private const string INIT = <<<'SH'
        command -v "$1" >/dev/null || { echo "no interpreter: $1" >&2; exit 1; }
        echo ready >&4 && exec 4>&- 6<&- 7<&- 8<&- && read -r go && "$@"
        exit
        SH;

    /** @param string $program A path, or a name in the system's folders. */
    public function __construct(
        private string $program = 'bwrap',
    ) {}

    #[Override]
    public function run(Script $script): ScriptResult
    {
        return $this->execute($script->command, $script->files(), $script->workspace, $script->limits);
    }

    #[Override]
    public function check(): void
    {
        $this->execute(['true'], [], new Workspace(), Limits::configured());
    }

    /**
     * @param list<string> $command
     * @param iterable<string, string> $files The skill's.
     */
    private function execute(array $command, iterable $files, Workspace $workspace, Limits $limits): ScriptResult
    {
        Diagnosis::ensurePhpCanStartIt();
        // A skill's own folder may hold more than it lists, such as .env, and other sources have none.
        $skill = TempFolder::create();
        $supervisor = new Supervisor([...$this->launcher($skill->path(), $limits), ...$command], $workspace, $limits);
        // While the sandbox starts. Most sources know no modes, and scripts call their neighbours.
        foreach ($files as $path => $bytes) {
            Tree::create("{$skill->path()}/{$path}", $bytes, 0o755);
        }
        $before = Listing::read($supervisor, $limits->files) ?? throw SandboxException::cannotStart(
            'The workspace holds more than skills.scripts.files allows.',
        );
        [$output, $errors] = [new Capture($limits->output), new Capture($limits->output)];
        [$exitCode, $exceeded] = $supervisor->run($output, $errors);

        $after = $exceeded === 'files' ? null : Listing::read($supervisor, $limits->files);
        // Sparse files and hard links are larger outside the tmpfs than in it.
        if ($after === null || $after->bytes() > $limits->disk) {
            return new ScriptResult(self::KILLED, $output->text(), $errors->text(), $after === null ? 'files' : 'disk');
        }
        $changes = $after->applyTo($workspace, $before, $supervisor);

        return new ScriptResult($exitCode, $output->text(), $errors->text(), $exceeded, $changes);
    }

    /** @return list<string> */
    private function launcher(string $skill, Limits $limits): array
    {
        $mounts = new Mounts();
        $environment = [
            'PATH' => implode(':', [...$mounts->programFolders(), Supervisor::PATH]),
            'HOME' => '/tmp',
            'LANG' => 'C.UTF-8',
            'CLAUDE_SKILL_DIR' => Script::SKILL_FOLDER,
            // For `from scripts.utils import …`, and so that a script that is stopped has not lost what it printed.
            'PYTHONPATH' => Script::SKILL_FOLDER,
            'PYTHONUNBUFFERED' => '1',
            // Otherwise Node sizes its heap, and numpy its threads, by the whole machine.
            'NODE_OPTIONS' => '--max-old-space-size=' . max(1, intdiv($limits->memory >> 20, 2)),
            'OMP_NUM_THREADS' => '1',
        ];

        return [
            $this->program,
            // --unshare-all alone would go on without a user namespace.
            ...explode(' ', '--unshare-all --unshare-user --disable-userns --new-session --die-with-parent --as-pid-1'),
            ...explode(' ', '--json-status-fd 5 --hostname sandbox --clearenv'),
            ...array_merge(...array_map(
                static fn(string $name, string $value): array => ['--setenv', $name, $value],
                array_keys($environment),
                $environment,
            )),
            ...$mounts->arguments($skill, $limits),
            '--',
            // Set inside the user namespace, --nproc counts this run alone. Not --as, since Node reserves gigabytes.
            ...explode(' ', "prlimit --nproc={$limits->processes} --data={$limits->memory} --fsize={$limits->disk}"),
            ...explode(' ', '--nofile=256 --core=0 --msgqueue=0 -- /bin/sh -c'),
            self::INIT,
            'sh',
        ];
    }
}
