# Sourced by the other scripts. Leaves the shell in the project's root.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
root=$PWD
toolchain=$root/.toolchain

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

debian_mirror() {
    apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sort -u | head -n 1
}

# apt_testing deb|deb-src ARGUMENTS...: apt-get on Debian testing, with its own state in $apt_state. It only downloads.
apt_state=$toolchain/apt
apt_testing() {
    local keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    have apt-get && [ -f "$keyring" ] || return 1
    [ -n "$(debian_mirror)" ] || as_root apt-get update -qq || return 1
    [ -n "$(debian_mirror)" ] || return 1
    mkdir -p "$apt_state"/{lists,archives}/partial
    touch "$apt_state/status"
    echo "$1 [signed-by=$keyring] $(debian_mirror) forky main" >"$apt_state/sources.list"
    local apt=(apt-get -qq -o "Dir::State::lists=$apt_state/lists" -o "Dir::State::status=$apt_state/status" -o "Dir::Cache=$apt_state"
        -o "Dir::Etc::sourcelist=$apt_state/sources.list" -o Dir::Etc::sourceparts=- -o "APT::Sandbox::User=$(id -un)" -o Debug::NoLocking=1)
    "${apt[@]}" update && "${apt[@]}" "${@:2}"
}

# launcher NAME COMMAND...: a program in .toolchain/bin that runs COMMAND with its own arguments added.
launcher() {
    local file=$toolchain/bin/$1
    shift
    mkdir -p "$toolchain/bin"
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "$@")" >"$file"
    chmod +x "$file"
}
