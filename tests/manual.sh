#!/usr/bin/env bash
# usage: manual.sh RINGSIDE_PROGRAM
# Runs the commands of the tutorial and the recipes as a reader would, and checks that the gallery shows every view.
#
# A block marked sh is run. Each line of a block marked text must be in what the sh block before it printed. Other
# blocks are passed over, so a command that needs a display goes in one marked console.
set -euo pipefail

docs=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../docs")
program=$(realpath --canonicalize-existing "${1:?usage: manual.sh RINGSIDE_PROGRAM}")
PATH=$(dirname "$program"):$PATH
scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
printed=$scratch/printed

# usage: fail PLACE CAUSE
fail() {
    echo "$1: $2" >&2
    cat "$printed" >&2
    exit 1
}

# usage: run_block PLACE COMMANDS
# The next block starts in the folder where this one ends.
run_block() {
    local output outputs
    mapfile -t outputs < <(grep -oP '(?<=\s-o )\S+' <<<"$2")
    : >"$printed"
    for output in "${outputs[@]}"; do
        [[ ! -e $output ]] || fail "$1" "$output is there already, so nothing would show that this command writes it"
    done
    bash -euo pipefail -c "$2"$'pwd >"$1"' "$1" "$scratch/folder" </dev/null >"$printed" 2>&1 ||
        fail "$1" "a command failed"
    cd "$(<"$scratch/folder")"
    for output in "${outputs[@]}"; do
        [[ -e $output && -n $(find "$output" -type f -size +0) ]] || fail "$1" "$output is missing or empty"
    done
}

# usage: check_quote PLACE LINES
check_quote() {
    local line
    # The program sets a no-break space before a unit, where the pages have a plain one.
    LC_ALL=C sed -i 's/\xc2\xa0/ /g' "$printed"
    while IFS= read -r line; do
        [[ -z $line ]] || grep -qwF -- "$line" "$printed" || fail "$1" "the command did not print: $line"
    done <<<"$2"
}

# usage: run_page NAME
run_page() {
    local line number=0 opening='' place block blocks=0
    mkdir "$scratch/reader of $1"
    cd "$scratch/reader of $1"
    : >"$printed"
    while IFS= read -r line || [[ -n $line ]]; do
        number=$((number + 1))
        if [[ ! $line =~ ^\ *(\`\`\`.*) ]]; then
            block+=$line$'\n'
        elif [[ -z $opening ]]; then
            opening=${BASH_REMATCH[1]} place=docs/$1:$number block=''
        else
            case $opening in
            '```sh')
                run_block "$place" "$block"
                [[ $block != *'ringside '* ]] || blocks=$((blocks + 1))
                ;;
            '```text') check_quote "$place" "$block" ;;
            esac
            opening=''
        fi
    done <"$docs/$1"
    : >"$printed"
    [[ -z $opening ]] || fail "$place" "the block is not closed"
    ((blocks > 0)) || fail "docs/$1" "no command was found"
    echo "docs/$1: $blocks blocks of commands passed"
}

# A picture is named VIEW.png, or VIEW-KIND.png where several kinds of data have that view.
check_gallery() {
    local view views picture
    : >"$printed"
    read -ra views <<<"$(ringside plot --help | tr '\n' ' ' | sed -nE 's/.* VIEW +REQUIRED +([^;]*);.*/\1/p' | tr , ' ')"
    ((${#views[@]} > 0)) || fail "ringside plot --help" "no view was found"
    for view in "${views[@]}"; do
        grep -qE "!\[.*\]\(gallery/$view(-[a-z-]+)?\.png\)" "$docs/gallery.md" ||
            fail docs/gallery.md "the view $view has no picture"
    done
    while read -r picture; do
        [[ -s $docs/$picture ]] || fail docs/gallery.md "$picture is missing or empty"
    done < <(grep -oE 'gallery/[a-z-]+\.png' "$docs/gallery.md")
    echo "docs/gallery.md: all ${#views[@]} views have a picture"
}

check_gallery
run_page recipes.md
run_page tutorial.md
