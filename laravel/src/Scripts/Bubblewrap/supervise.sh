# supervise.sh WORKSPACE MICROSECONDS MEMORY FILES DEPTH BWRAP...
# Runs outside the sandbox, so that the limits hold whatever becomes of PHP. Descriptor 3 is a socket to Supervisor.php.
# It sends records that end in NUL: a listing, how the run ended, and another listing. Then it sends the files that PHP names.
workspace=$1 microseconds=$2 memory=$3 files=$4 depth=$5
shift 5
shopt -s nullglob dotglob

# PHP leaves its own open: the database, the log, FPM's listening socket.
for fd in /proc/self/fd/*; do
    fd=${fd##*/}
    ((fd > 3)) && exec {fd}>&-
done
hash "$1" awk cat chmod cp find stat || exit
# If the machine runs out of memory, the kernel takes the script before the app.
echo 1000 >/proc/self/oom_score_adj

list() {
    local entries=(*)
    ((${#entries[@]} == 0)) || find . -mindepth 1 -maxdepth "$depth" \
        \( -type d ! -perm -u=rx -o -type f ! -perm -u=r \) -exec chmod u+rX {} \; , -printf '%y %s %i:%C@:%T@ %P\0' || exit
    printf '\0'
} >&3

# Without the folders that were there to begin with. A tmpfs counts links, and files that are deleted but open.
too_many_files() {
    local all free used=-2
    while read -r all free; do ((used += all - free - 1)); done <<<"$(stat -f -c '%c %d' /proc/self/cwd "$root/dev/shm")"
    ((used > files))
}

# Pages that processes share count once. A memfd holds memory that need not be mapped.
too_much_memory() {
    {
        cat /dev/null "$root"/proc/[0-9]*/{smaps_rollup,status}
        find /dev/null "$root"/proc/[0-9]*/fd -lname '/memfd:*' -exec stat -L -c 'memfd %i %b' {} +
    } | awk -v limit="$memory" '
        /^(Pss_Anon|Pss_Shmem|SwapPss|VmPTE):/ { used += $2 * 1024 }
        /^memfd / && !seen[$2]++ { used += $3 * 512 }
        END { exit used <= limit + 0 }'
}

# PHP's extensions, but not its php.ini or pools, which may hold secrets. They are found here, where open_basedir hides nothing.
extensions=()
for folder in /etc/php/*/{mods-available,cli/conf.d}; do extensions+=(--ro-bind-try "$folder" "$folder"); done

# bwrap and process 1 report on 4 and 5. The here-strings fill the files that Mounts.php names by descriptor.
exec 9>&1 4< <(exec "$1" "${extensions[@]}" "${@:2}" 4>&1 5>&1 >&9 3>&- 9>&- 6<<<0 7<<<0 8<<<'0 0 0 0' \
    20<<<"sandbox:x:$EUID:$GROUPS::/tmp:/bin/sh" 21<<<'127.0.0.1 localhost sandbox')
bwrap=$!
read -r status <&4 && [[ $status =~ \"child-pid\":\ *([0-9]+) ]] && read -r status <&4 && [[ $status == ready ]] || exit
init=${BASH_REMATCH[1]}
root=/proc/$init/root

# From here on, the working directory keeps the tmpfs alive after the sandbox has gone.
# Its link in /proc works even if the script takes away the folder's permissions.
cd "$root/sandbox/workspace" || exit
given=("$workspace"/*)
((${#given[@]} == 0)) || cp -RP --preserve=timestamps -- "$workspace/." . || exit
list
exec 2>/dev/null

exceeded=
deadline=$((${EPOCHREALTIME/./} + microseconds))
until read -r -t 0.05 status <&4 || (($? <= 128)); do
    # PHP says nothing during a run, so this is the socket closing.
    read -t 0 <&3 && exceeded=abandoned && break
    ((${EPOCHREALTIME/./} > deadline)) && exceeded=timeout && break
    too_many_files && exceeded=files && break
    too_much_memory && exceeded=memory && break
done
[[ $exceeded ]] && kill -KILL "$init"
# bwrap ends only after process 1, and that only after every other.
wait "$bwrap"
code=$?

printf '%s %s\0' "$code" "$exceeded" >&3 || exit
[[ $exceeded == files ]] && exit
[[ -r . && -x . ]] || chmod u+rx /proc/self/cwd
list
mapfile -d '' -t wanted <&3
for ((first = 0; first < ${#wanted[@]}; first += 100)); do
    cat "${wanted[@]:first:100}" >&3 || exit
done
