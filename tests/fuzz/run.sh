#!/usr/bin/env bash
# Fuzzes readers under ASan and UBSan. usage: tests/fuzz/run.sh [SECONDS_EACH [FORMAT...]]
# "any" fuzzes recognition, compression and archives. Keep what it finds as tests/fixtures/formats/FORMAT/found-NAME.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/../.."
# shellcheck source=packaging/packages.sh
source packaging/packages.sh
install_missing "${build_packages[@]}" "${test_packages[@]}" clang-19 libclang-rt-19-dev
cmake --preset fuzz >/dev/null
cmake --build build/fuzz --parallel "$(nproc)" --target ringside-fuzz

seconds=${1:-60}
formats=("${@:2}")
((${#formats[@]} > 0)) || mapfile -t formats < <(ls tests/fixtures/formats)

status=0
for format in "${formats[@]}"; do
    work=build/fuzz/corpus/$format
    seeds=tests/fixtures/formats/$format
    [[ $format != any ]] || seeds=tests/fixtures/formats
    mkdir -p "$work"
    if RINGSIDE_FUZZ_FORMAT=$format build/fuzz/bin/ringside-fuzz -max_total_time="$seconds" -timeout=20 -max_len=8192 \
        -artifact_prefix="$work-" "$work" "$seeds" >"$work.log" 2>&1; then
        echo "$format: $(tail -n 1 "$work.log")"
    else
        echo "$format: FAILED, see $work.log"
        status=1
    fi
done
exit $status
