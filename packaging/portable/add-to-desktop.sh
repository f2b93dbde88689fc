#!/usr/bin/env bash
# usage: add-to-desktop.sh [--remove]
# Adds this copy of Ringside to your desktop's menu, and has it open workspaces. Run it again after moving the folder.
set -euo pipefail

tree=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
id=org.ringside.Ringside
entry=applications/$id.desktop
others=("mime/packages/$id.xml" "icons/hicolor/scalable/apps/$id.svg")

case $* in
"")
    for file in "$entry" "${others[@]}"; do
        install -D --mode=644 "$tree/share/$file" "$data/$file"
    done
    # A desktop entry undoes its escapes twice: as a string, and then as a quoted argument.
    program=$(sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g' <<<"$tree/bin/ringside")
    { grep -v '^Exec=' "$tree/share/$entry" && printf 'Exec="%s" %%F\n' "$program"; } >"$data/$entry"
    echo "Wrote $data/$entry"
    ;;
--remove)
    rm -f "$data/$entry" "${others[@]/#/$data/}"
    echo "Removed $data/$entry"
    ;;
*)
    echo "usage: add-to-desktop.sh [--remove]" >&2
    exit 2
    ;;
esac
! command -v update-mime-database >/dev/null || [[ ! -d $data/mime ]] || update-mime-database "$data/mime"
