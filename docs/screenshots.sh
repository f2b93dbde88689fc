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

# usage: shoot NAME ARGUMENT XDOTOOL_COMMAND...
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

shoot screenshot --examples 'sleep 2'
shoot screenshot-editing invented-serving 'key ctrl+k' "type 'view: pareto'" 'key Return' 'key ctrl+4' \
    "type 'Three invented deployments'" 'key Return'
