#!/usr/bin/env bash
# usage: run.sh OUT
# Checks Ringside on this machine's GPU, and leaves a summary, a log and the run folders in OUT, which must be empty.
# It exits with 0 if all passed, with 1 if anything failed or was skipped, and with 2 if it could not begin.
set -uo pipefail

if (($# != 1)) || [[ $1 == -* || -n $(ls -A "$1" 2>/dev/null) ]]; then
    echo "usage: run.sh OUT, where OUT is a new or empty folder" >&2
    exit 2
fi
mkdir -p "$1" && out=$(cd "$1" && pwd) && tree=$(mktemp --directory) || exit 2
trap 'rm -rf "$tree"' EXIT
here=$(dirname "${BASH_SOURCE[0]}")
install "$here"/{xz,liblzma.so.*} "$tree" || exit 2
LD_LIBRARY_PATH=$tree "$tree/xz" --decompress <"$here/programs.tar.xz" | tar --extract --no-same-owner --directory "$tree" ||
    exit 2

bundled=$tree/bundled.sh
output=$tree/output
failures=0
results=()
figures=()

report() {
    local line
    printf -v line '%-8s %s' "$1" "$2"
    results+=("$line")
    echo "$line"
    [[ $1 != FAILED ]] || ((++failures))
}

last_line() { grep . "$output" | tail -n 1 | cut -c 1-200; }

# usage: allow_seconds SECONDS
# The steps that follow share this time, however many hang. It counts from now, so slow unpacking takes none of it.
allow_seconds() { deadline=$((SECONDS + ${RINGSIDE_CHECK_SECONDS:-$1})); }

# usage: attempt NAME SECONDS COMMAND...
# Leaves what the command prints in $output and in the log, its time in $took, and in $fault why it failed, if it did.
attempt() {
    local name=$1 limit=$(($2 < deadline - SECONDS ? $2 : deadline - SECONDS)) start=$SECONDS status
    shift 2
    fault="no time was left for it" took=0
    : >"$output"
    ((limit > 0)) || return
    timeout --kill-after=5 "$limit" "$@" >"$output" 2>&1 </dev/null
    status=$?
    took=$((SECONDS - start))
    case $status in
    0) fault= ;;
    124 | 137) fault="it was stopped after $limit s" ;;
    *) fault="exit status $status: $(last_line)" ;;
    esac
    { echo "==== $name" && cat "$output" && echo; } >>"$out/check.log"
}

# usage: judge NAME PATTERN FAULT
# The last attempt passes only if it also printed a line that matches.
judge() {
    [[ -n $fault ]] || grep -qE "$2" "$output" || fault=$3
    if [[ -z $fault ]]; then report passed "$1 ($took s)"; else report FAILED "$1: $fault"; fi
}

keep_figures() { mapfile -t -O "${#figures[@]}" figures < <(grep -E "$1" "$output"); }

# The one that the user's framework runs on is preferred to the system's.
find_nccl() {
    local folder folders python
    IFS=: read -ra folders <<<"${LD_LIBRARY_PATH:-}"
    for python in python3 python; do
        while read -r folder; do
            folders+=("$folder/nvidia/nccl/lib" "$folder/torch/lib")
        done < <(timeout 5 "$python" -c 'import sys; print(*filter(None, sys.path), sep="\n")' 2>/dev/null)
    done
    for folder in "${folders[@]}"; do
        [[ ! -e $folder/libnccl.so.2 ]] || { echo "$folder/libnccl.so.2" && return; }
    done
    PATH=$PATH:/sbin ldconfig -p 2>/dev/null | sed -n 's/.*libnccl\.so\.2 .* => //p' | grep . ||
        timeout 15 find /opt /usr/local "${HOME:-/root}" -maxdepth 10 -name libnccl.so.2 -print -quit 2>/dev/null
}

use_nccl() {
    nccl=$(find_nccl | head -n 1)
    # A link in a folder of ours spares the programs whatever else lies beside the library.
    [[ -z $nccl ]] || ln -s "$(realpath "$nccl")" "$tree/lib/libnccl.so.2"
}

check_doctor() {
    attempt doctor 60 "$bundled" ringside doctor --share-gpu
    mapfile -t machine < <(grep -E '^  ([0-9]|NVIDIA driver|NCCL|MPI| +bus)' "$output")
    judge "doctor, on a shared GPU" '^Using CUDA' "$(last_line)"
}

# usage: check_sweep NAME FOLDER SECONDS FLAG...
check_sweep() {
    attempt "$1" "$3" "$bundled" ringside sweep -o "$out/$2" --timeout 30 "${@:4}"
    figures+=("$1:")
    keep_figures '^(warning: .* left out|[0-9,]+ points|Finished|Stopped)'
    # Some releases of NCCL have no symmetric kernel across a PCIe host bridge, which is no fault of the machine's.
    if [[ -z $fault ]] && grep ': skipped: ' "$output" | grep -v 'NCCL_SYMMETRIC: skipped: NCCL falls back' >/dev/null; then
        fault="some points were skipped"
    fi
    judge "$1" '^Finished .* points: [0-9]+ ok' "it measured nothing"
}

check_shared_sweeps() {
    local grid=(--share-gpu --tokens "1,16" --hidden 1024 --fusions "NONE,RESIDUAL_RMS_NORM" --budget 0.01)
    check_sweep "a sweep of every strategy" run 180 "${grid[@]}" --strategies all
    check_sweep "a sweep through host memory" run-host-memory 45 "${grid[@]}" --env NCCL_P2P_DISABLE=1 \
        --strategies ONESHOT,ONESHOT_PULL,TWOSHOT,RING
    check_sweep "a sweep of sends and broadcasts" run-sends 45 --share-gpu --tokens 16 --hidden 1024 --budget 0.01 \
        --strategies NCCL --collectives send_recv,broadcast
    check_sweep "copies to and from the host" run-copies 45 --share-gpu --preset links --tokens 1,16384 --budget 0.01
}

check_tests() {
    local line suite tests=() test
    while IFS= read -r line; do
        case $line in
        " "*) tests+=("$suite${line// /}") ;;
        *.) suite=$line ;;
        esac
    done < <("$bundled" ringside-gpu-tests --gtest_list_tests)
    ((${#tests[@]} > 0)) || report FAILED "the GPU tests: their program does not start"
    for test in "${tests[@]}"; do
        attempt "$test" 90 "$bundled" ringside-gpu-tests --gtest_filter="$test"
        keep_figures 'GB/s|^Under load'
        judge "$test" '^\[  PASSED  \] 1 test' "it was skipped"
    done
}

check_with_sanitizer() {
    local sanitizer tool
    if ! sanitizer=$(PATH=$PATH:/usr/local/cuda/bin command -v compute-sanitizer); then
        report "not run" "compute-sanitizer: it is not installed"
        return
    fi
    for tool in memcheck racecheck; do
        attempt "$tool" 45 "$bundled" "$sanitizer" --tool "$tool" --error-exitcode 1 --target-processes all \
            "$tree/bin/ringside-gpu-tests" --gtest_filter=OneGpu.FusionsAloneAreRight
        if grep -q "Device not supported" "$output"; then
            report "not run" "compute-sanitizer's $tool: it does not support this machine"
        else
            judge "compute-sanitizer's $tool, on the fusions" '^\[  PASSED  \] 1 test' "it was skipped"
        fi
    done
}

check_several_gpus() {
    local gpus peer=()
    gpus=$("$bundled" ringside sweep --dry-run --backend cuda 2>&1 | sed -n 's/^Using CUDA with NCCL on \([0-9]*\) GPUs.*/\1/p')
    if [[ -z $gpus ]]; then
        report "not run" "the benchmarks of several GPUs: this machine does not have two"
        return
    fi
    allow_seconds 900
    check_sweep "the quick sweep on several GPUs" run-quick 300 --backend cuda --preset quick
    check_sweep "the links between the GPUs" run-links 500 --backend cuda --preset links --tokens 1,16384 --budget 0.01
    if ! command -v python3 >/dev/null; then
        report "not run" "the all-reduce benchmark: it needs python3"
        return
    fi
    printf '#!/usr/bin/env bash\nexec %q ringside "$@"\n' "$bundled" >"$tree/ringside"
    chmod +x "$tree/ringside"
    ! command -v all_reduce_perf >/dev/null || peer=(--nccl-tests all_reduce_perf)
    attempt benchmark 600 python3 "$tree/all_reduce.py" "$tree/ringside" --backend cuda --ranks $((gpus < 8 ? gpus : 8)) "${peer[@]}"
    keep_figures '^(least|largest)'
    judge "the all-reduce benchmark" '^least up to' "it gave no result"
}

use_nccl
if ! "$bundled" ringside --version >/dev/null; then
    echo "The programs do not start here. They need glibc 2.36 or later, and a TMPDIR from which programs may run." >&2
    exit 2
fi
allow_seconds 450
# A sweep goes first, since it is more patient than doctor with libraries that come from a cold disk.
check_shared_sweeps
check_doctor
check_tests
check_with_sanitizer
check_several_gpus

((failures == 0)) && verdict="PASSED" || verdict="FAILED in $failures of its steps; check.log has their output"
printf '%s\n' "Ringside's GPU check, at commit $(<"$tree/commit"), $(date -u +%FT%TZ), in $SECONDS s: $verdict" "" \
    "${machine[@]}" "  NCCL's library  ${nccl:-not found}" "" "${results[@]}" "" "${figures[@]}" >"$out/summary.txt"
echo "The check $verdict. See $out/summary.txt."
((failures == 0))
