#!/usr/bin/env bash
# Puts DuckDB's own build of its program, which reads Parquet files for Ringside, into a folder.
# usage: packaging/duckdb.sh FOLDER
set -euo pipefail

version=2.0.1
cache=${XDG_CACHE_HOME:-$HOME/.cache}/ringside/duckdb-$version
program=$cache/package/duckdb_cli/duckdb

if [[ ! -x $program ]]; then
    python3 -m venv --clear "$cache"
    "$cache/bin/pip" install --quiet --disable-pip-version-check --no-deps --target "$cache/package" "duckdb-cli==$version"
fi
mkdir -p "$1"
cp --update --remove-destination "$program" "$1/duckdb"
