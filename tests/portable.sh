#!/usr/bin/env bash
# usage: tests/portable.sh ARCHIVE ROOT
# Unpacks the portable package into a path with a space inside ROOT, which may be as bare as debootstrap's minbase. There,
# as a user who is not root, it sweeps, writes reports and reads a Parquet file. It must be started by root.
set -euo pipefail

if [[ ${1:-} != --in-namespace ]]; then
    (($# == 2)) || { echo "usage: tests/portable.sh ARCHIVE ROOT" >&2 && exit 2; }
    exec unshare --mount "$0" --in-namespace "$(realpath "$1")" "$(realpath "$2")"
fi
archive=$2 root=$3 user=4321 home="/tmp/my tools"

mkdir -p "$root"/{dev,proc,sys,tmp}
mount --rbind /dev "$root/dev"
mount --rbind /sys "$root/sys"
mount --types proc proc "$root/proc"
mount --types tmpfs tmp "$root/tmp"
mkdir "$root$home"
tar --extract --file "$archive" --directory "$root$home" --strip-components=1
chown --recursive "$user" "$root$home"

inside() { env -i HOME="$home" PATH=/usr/bin:/bin "$(command -v chroot)" --userspec="$user:$user" "$root" "$home/$1" "${@:2}"; }

inside bin/ringside sweep --backend host --preset quick -o "$home/a run" 2>&1 | tail -n 2 | tee "$root/tmp/said"
grep -qE '^Finished .* points: [0-9]+ ok\. ' "$root/tmp/said"
for report in report.html report.pdf; do
    inside bin/ringside report "$home/a run" "$home/share/ringside/examples/invented-serving" -o "$home/$report" 2>&1 | tail -n 1
done
grep -q "Fastest strategy" "$root$home/report.html"
grep -aq LiberationSans "$root$home/report.pdf"

inside libexec/ringside/duckdb -c "copy (select 'gemm' as kernel, 42 as time_ms) to '$home/own.parquet'"
inside bin/ringside table rows "$home/own.parquet" | grep gemm,42
echo "The package works in $root."
