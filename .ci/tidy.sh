#!/usr/bin/env bash
# Runs clang-tidy on one built source file, unless it has passed with the same text, headers, flags and checks.
set -euo pipefail

source_file=$1
build=build/release
passed=${RINGSIDE_CACHE:?}/tidy-passed

command=$(jq --raw-output --arg file "$PWD/$source_file" 'first(.[] | select(.file == $file)) | .command' \
    "$build/compile_commands.json")
if [[ -z $command ]]; then
    echo "$source_file is in no CMake target" >&2
    exit 1
fi
object=${command##* -o }
object=${object%% *}

key=$({
    clang-tidy-22 --version
    # The checkout's own path is left out, so that all checkouts share results.
    echo "${command//"$PWD"/}"
    cat .clang-tidy .ci/tidy.sh "$source_file"
    cd "$build" && ninja -t deps "$object" | sed -n 's/^    //p' | xargs --delimiter='\n' cat
} | sha256sum)
stamp=$passed/${key%% *}
[[ -e $stamp ]] && exit

# Clang cannot read GCC's precompiled header. Without it, a file that lacks one of its own includes fails too.
database=$(mktemp --directory)
trap 'rm -r "$database"' EXIT
jq --arg file "$PWD/$source_file" 'map(select(.file == $file) | .command |= sub(" -include [^ ]+"; ""))' \
    "$build/compile_commands.json" >"$database/compile_commands.json"

# The compiler's warnings are GCC's business: clang has another idea of the same flags.
if ! findings=$(clang-tidy-22 -p "$database" --quiet --extra-arg=-w "$source_file" 2>&1); then
    echo "$findings" >&2
    exit 1
fi
mkdir -p "$passed"
touch "$stamp"
echo "passed: $source_file"
