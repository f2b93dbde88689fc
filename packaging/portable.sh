#!/usr/bin/env bash
# Builds build/packages/ringside-VERSION-linux-x86_64.tar.gz, which runs from any folder on glibc 2.28 or later.
# usage: packaging/portable.sh [CMAKE_ARG...]
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=packaging/conda.sh
source packaging/conda.sh
most_bytes=150000000

enter_conda_environment
cmake --preset portable "${conda_cmake_arguments[@]}" "$@"
cmake --build build/portable --parallel "$(nproc)"

name=ringside-$(build/portable/bin/ringside --version | cut -d' ' -f2)
tree=$PWD/build/portable/$name
archive=build/packages/$name-linux-x86_64.tar.gz
rm -rf "$tree"
cmake --install build/portable --prefix "$tree" >/dev/null
packaging/portable/bundle.sh "$environment" "$tree" "$(sed -n 's|^CUDAToolkit_BIN_DIR:[A-Z]*=\(.*\)/bin$|\1|p' build/portable/CMakeCache.txt)"

mkdir -p build/packages
tar --create --gzip --file "$archive" --owner=0 --group=0 --mode=go-w --sort=name --directory build/portable "$name"
bytes=$(stat --format=%s "$archive")
echo "$archive has $((bytes / 1000000)) MB."
if ((bytes >= most_bytes)); then
    echo "That is too much: the limit is $((most_bytes / 1000000)) MB." >&2
    exit 1
fi
