# Sourced by the other scripts. Leaves the shell in the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
toolchain=$root/.toolchain
mkdir -p "$toolchain/bin"

say() { printf '==> %s\n' "$*" >&2; }
fail() { printf '%s\n' "$@" >&2; exit 1; }
have() { command -v "$1" >/dev/null; }

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

apt_install() {
    have apt-get || return 1
    say "Installing $* with apt-get"
    as_root apt-get update -qq &&
        as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# launcher NAME COMMAND...: a program in .toolchain/bin that runs COMMAND with its own arguments added.
launcher() {
    local file=$toolchain/bin/$1
    shift
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "$@")" >"$file"
    chmod +x "$file"
}
