# Sourced by scripts/install, after target.sh.

# A URL may hold a password.
shown() { sed -E 's|^(https?://)[^/]*@|\1|' <<<"$1"; }

damaged() { fail "$asset $1, so nothing was installed." "${@:2}" 'To build from source instead, set RELEASES=none.'; }

# fetch PLACE OUTPUT: a file or a URL. When it is not to be had, $reason says why.
fetch() {
    reason='it is not there'
    if [[ $1 != http://* && $1 != https://* ]]; then
        [ -e "$1" ] || return 1
        cp "$1" "$2" || damaged 'cannot be read'
        return
    fi
    have curl || { reason='curl is not on PATH' && return 1; }
    local status failed=0
    status=$(curl --silent --show-error --globoff --location --proto-redir "=https,${1%%:*}" --netrc-optional --connect-timeout 10 \
        --speed-limit 1 --speed-time 30 --max-filesize 100M --write-out '%{http_code}' --output "$2" "$1" 2>"$scratch/curl") || failed=1
    case $status,$failed in
        200,0) return ;;
        200,1) damaged "did not arrive whole ($(cat "$scratch/curl"))" ;;
        404,0) ;;
        *,0) reason="the server answered $status" ;;
        *) reason=$(cat "$scratch/curl") ;;
    esac
    return 1
}

# Checks the asset that came from PLACE, and unpacks it. It fails, and lets the caller build, only for other sources.
accept() {
    local expected built_from=$scratch/asset/sources.sha256
    say "Taking $(shown "$1")"
    fetch "$1.sha256" "$scratch/checksum" || damaged "has no checksum beside it ($reason)"
    expected=$(LC_ALL=C sed -nE 'y/ABCDEF/abcdef/; s/.*([0-9a-f]{64}).*/\1/p' "$scratch/checksum")
    [ "$expected" = "$(asset_php checksum "$scratch/asset.zip")" ] || damaged 'does not match its checksum'
    asset_php unpack "$scratch/asset.zip" "$scratch/asset" || damaged 'cannot be unpacked'

    if [ -f "$built_from" ] && [ "$(cat "$built_from")" != "$(asset_php sources)" ]; then
        say "It was built from other sources than this copy of $version"
        return 1
    fi
    loads "$scratch/asset/skillet.so" || damaged "does not load in $PHP as Skillet $version" \
        "If ${TMPDIR:-/tmp} is mounted noexec, set TMPDIR to another folder."
    mv "$scratch/asset/skillet.so" "$scratch/skillet.so"
}

# Leaves the prebuilt extension in $scratch/skillet.so, or fails if there is none. A damaged one ends the script.
take_prebuilt() {
    local releases=${RELEASES:-} places place
    [ "$releases" != none ] || return 1
    if [ -n "$releases" ]; then
        releases=${releases#file://}
        releases=${releases%"/$asset"}
        releases=${releases/#\~\//$HOME/}
        # make -C leaves the folder that a relative path was typed in.
        [[ $releases = /* || ! -d ${CALLER:-.}/$releases ]] || releases=${CALLER:-.}/$releases
        releases=${releases%/}
        places=("$releases" "$releases/$tag" "$releases/download/$tag")
    else
        releases=$(asset_php releases "$tag")
        [ -n "$releases" ] || { say 'No prebuilt extension: Composer names no repository for the package, and RELEASES is not set' && return 1; }
        places=("$releases")
    fi

    for place in "${places[@]}"; do
        if fetch "$place/$asset" "$scratch/asset.zip"; then
            accept "$place/$asset"
            return
        fi
        # A bucket answers 403 for what it lacks. A host that gives no answer is asked only once.
        [[ $reason = 'it is not there' || $reason = 'the server answered 4'* ]] || break
    done
    say "No prebuilt $asset from $(shown "$releases"): $reason"
    return 1
}
