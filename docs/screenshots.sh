#!/usr/bin/env bash
# Takes the README's screenshots of the built program, on a display of its own.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
if [[ ${1:-} != --on-display ]]; then
    # shellcheck source=packaging/packages.sh
    source "$root/packaging/packages.sh"
    install_missing xvfb xauth xdotool imagemagick openbox
    exec xvfb-run --auto-servernum --server-args='-screen 0 1400x900x24' "$0" --on-display
fi

XDG_CONFIG_HOME=$(mktemp --directory)
export XDG_CONFIG_HOME
trap 'kill $(jobs -p); rm -r "$XDG_CONFIG_HOME"' EXIT
openbox &
cd "$root/resources/examples"

# usage: shoot NAME EXAMPLE XDOTOOL_COMMAND...
shoot() {
    local program window step
    "$root/build/release/bin/ringside" "$2" &
    program=$!
    window=$(xdotool search --sync --onlyvisible --pid "$program" --name Ringside)
    for step in "${@:3}"; do
        sleep 1
        xargs xdotool <<<"${step//WINDOW/$window}"
    done
    sleep 1
    import -window "$window" -strip "$root/docs/$1.png"
    kill "$program"
    wait "$program" || true
}

shoot screenshot invented.tp8.sm90.csv 'key ctrl+Next' 'mousemove --window WINDOW 560 270 click 1'
shoot screenshot-budget invented-serving 'mousemove --window WINDOW 420 148 click 1' \
    "type 'ttft_ms_p99<500, tok_s_user>=50'" 'key Tab' 'type 2.5' 'key Tab' 'type req_s=100' 'key Return'
