#!/usr/bin/env bash
# usage: desktop_entry.sh BUILD
# Adds the desktop entry of a portable tree whose path needs escaping, and removes it again.
set -euo pipefail

scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
tree="$scratch/100% \$mine"
export XDG_DATA_HOME=$scratch/data
mkdir "$tree"
cp -r "$1/share" "$(dirname "${BASH_SOURCE[0]}")/../packaging/portable/add-to-desktop.sh" "$tree"

"$tree/add-to-desktop.sh"
# shellcheck disable=SC2016 # The dollar sign is part of the path.
[[ $(grep '^Exec=' "$XDG_DATA_HOME"/applications/*.desktop) == "Exec=\"$scratch"'/100%% \\$mine/bin/ringside" %F' ]]
[[ $(find "$XDG_DATA_HOME" -name 'org.ringside.*' | wc -l) == 3 ]]
"$tree/add-to-desktop.sh" --remove
[[ -z $(find "$XDG_DATA_HOME" -name 'org.ringside.*') ]]
