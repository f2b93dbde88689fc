#!/usr/bin/env bash
# usage: installed.sh CMAKE BUILD
# Installs, moves the tree to a path with spaces, and uses it from there.
set -euo pipefail

scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
"$1" --install "$2" --prefix "$scratch/first" >/dev/null
mv "$scratch/first" "$scratch/moved here"
cd "$scratch"
prefix="$scratch/moved here"
ringside=$prefix/bin/ringside

"$ringside" sweep -o "a run" --backend host --tokens 1,2 --hidden 64 --budget 0.01
"$ringside" report "a run" "$prefix/share/ringside/examples/invented-serving" -o "a report.html"
grep -q "Fastest strategy" "a report.html"
grep -q "Pareto frontier" "a report.html"
zcat "$prefix/share/man/man1/ringside.1.gz" >manual
grep -qF 'fail\-over' manual

# shellcheck source=packaging/completion.bash
source "$prefix/share/bash-completion/completions/ringside"
completed() {
    COMP_WORDS=(ringside "$@") COMP_CWORD=$#
    _ringside "$ringside"
    echo "${COMPREPLY[*]}"
}
[[ $(completed co) == compare && $(completed plot he) == heatmap && $(completed sweep --res) == --resume ]]
