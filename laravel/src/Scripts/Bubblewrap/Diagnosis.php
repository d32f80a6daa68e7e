<?php

declare(strict_types=1);

namespace Skillet\Laravel\Scripts\Bubblewrap;

use Illuminate\Support\Str;
use Skillet\Laravel\Contracts\Sandbox;
use Skillet\Laravel\Scripts\SandboxException;

/**
 * Why a sandbox did not start, and what to install or allow.
 *
 * @internal
 */
final class Diagnosis
{
    /** Those that hardened servers disable. */
    private const array FUNCTIONS = ['proc_open', 'proc_terminate', 'proc_close', 'php_uname', 'getmypid', 'chmod'];

    /** The first pattern to match wins. */
    private const array REMEDIES = [
        '/^no interpreter/' => "Install it, or add its folder to skills.scripts.folders: the sandbox has only the system's programs.",
        '/^cp: .*(No space left|File too large)/' => 'The workspace holds more than skills.scripts.disk allows.',
        '/not found|^(?!bwrap:).*No such file|execvp|[Uu]nknown option|unrecognized option/' => 'Install bubblewrap 0.8 or later (apt-get install bubblewrap), bash, util-linux, awk, and GNU coreutils and findutils.',
        '/(source path|[Cc]an.t (mkdir|open|create)).*Permission denied/' => "The sandbox's user, which is nobody where PHP is root, must be able to reach that folder.",
        '/^prlimit/' => "Lower the limit in skills.scripts, or raise PHP's own.",
        '/^(chmod|setpriv)/' => 'Run PHP as an ordinary user, or let root become the user nobody.',
        '//' =>
            'Allow bubblewrap to use user namespaces. On Ubuntu that takes an AppArmor profile for bwrap; in Docker, '
                . '--security-opt with seccomp=unconfined, apparmor=unconfined and systempaths=unconfined; '
                . 'under systemd, no RestrictNamespaces; elsewhere, the sysctl user.max_user_namespaces above 0.',
    ];

    /** @param string $errors What was printed before the script could start. */
    public static function of(string $errors): string
    {
        $errors = Str::squish(mb_scrub((string) preg_replace('/^sandbox: line \d+: (hash: )?/m', '', $errors)));
        $remedy = collect(self::REMEDIES)->first(
            static fn(string $_, string $pattern): bool => preg_match($pattern, $errors) === 1,
        );

        return "It said: [{$errors}]. {$remedy}";
    }

    public static function ensurePhpCanStartIt(): void
    {
        if (PHP_OS_FAMILY !== 'Linux') {
            throw SandboxException::cannotStart(
                'Bubblewrap needs Linux. Run the app there, or bind your own ' . Sandbox::class . '.',
            );
        }
        $disabled = implode(', ', array_filter(
            self::FUNCTIONS,
            static fn(string $name): bool => !function_exists($name),
        ));
        if ($disabled !== '') {
            throw SandboxException::cannotStart("Take {$disabled} out of disable_functions in php.ini.");
        }
    }
}
