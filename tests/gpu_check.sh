#!/usr/bin/env bash
# usage: gpu_check.sh BIN WORKER_ON_STAND_IN TESTS_ON_STAND_IN STAND_IN_NCCL STAND_IN_NVML
# Packs the travelling check with the stand-in programs, moves it, and runs it. Nothing here runs on a GPU.
set -euo pipefail

scratch=$(mktemp --directory)
trap 'rm -rf "$scratch"' EXIT
"$(dirname "${BASH_SOURCE[0]}")/../packaging/gpu-check/assemble.sh" "$1" "$2" "$3" "$scratch/first"
mv "$scratch/first" "$scratch/moved here"
cd "$scratch"

# The machine has a driver, NCCL inside a Python package, a sanitizer, and an mpirun that belongs to another MPI.
mkdir -p driver python/nvidia/nccl/lib tools
cp "$4" python/nvidia/nccl/lib/libnccl.so.2
cp "$5" driver/libnvidia-ml.so.1
printf '#!/bin/sh\nexit 255\n' >tools/mpirun
cat >tools/compute-sanitizer <<'SCRIPT'
#!/bin/sh
shift 6
exec "$@"
SCRIPT
chmod +x tools/*
export LD_LIBRARY_PATH=$scratch/driver PYTHONPATH=$scratch/python PATH=$scratch/tools:$PATH

expect() {
    grep -qE "$2" "$1" || { echo "$1 lacks: $2" && cat "$1" && exit 1; }
}

# usage: expect_failure OUT
expect_failure() {
    local status=0
    "moved here/run.sh" "$1" >/dev/null || status=$?
    ((status == 1)) || { echo "$1: the exit status is $status" && exit 1; }
}

# The dynamic loader tells where each library came from.
LD_DEBUG=libs LD_DEBUG_OUTPUT=$scratch/loaded RINGSIDE_STAND_IN="gpus=1 operationUs=1000" "moved here/run.sh" "one gpu" ||
    { cat "one gpu"/{check.log,summary.txt} && exit 1; }
expect "one gpu/summary.txt" "PASSED$"
expect "one gpu/summary.txt" "NCCL's library  $scratch/python"
expect "one gpu/summary.txt" "^passed +OneGpuWithNccl.ItRunsEveryCollectiveAndFusion"
expect "one gpu/summary.txt" "^passed +compute-sanitizer's racecheck"
expect "one gpu/summary.txt" "RESIDUAL_RMS_NORM, .* of the copy"
expect "one gpu/run/points.jsonl" '"one shared Invented GPU".*"NCCL_TREE_LL".*"ok"'
expect "one gpu/run-host-memory/points.jsonl" '"RING".*"ok".*"host memory"'
mapfile -t ours < <(grep -lE 'initialize program: .*(ringside[a-z-]*|mpirun)$' loaded.*)
((${#ours[@]} > 0))
if sed -n 's/.*calling init: //p' "${ours[@]}" | sort -u | grep -E '^/(usr/)?lib' |
    grep -vE '/(ld-linux.*|lib(c|m|resolv|stdc\+\+|gcc_s|tinfo|nss_[a-z]*)\.so[.0-9]*|gconv/.*)$'; then
    echo "The programs took the above from this machine."
    exit 1
fi

RINGSIDE_STAND_IN="gpus=2 peerAccess=0 operationUs=1000" "moved here/run.sh" two >/dev/null || { cat two/summary.txt && exit 1; }
expect two/summary.txt "^passed +the quick sweep on several GPUs"
expect two/summary.txt "^least up to 256 KiB"

RINGSIDE_STAND_IN="gpus=0" expect_failure none
expect none/summary.txt "^FAILED +OneGpu.KernelsTakeUpToEightRanks: it was skipped"
expect none/summary.txt "^FAILED +doctor.*needs a GPU"

RINGSIDE_STAND_IN="gpus=1 operationUs=1000 hostMemoryPins=0" expect_failure unpinned
expect unpinned/summary.txt "^FAILED +a sweep through host memory: some points were skipped"

# Unpacking takes longer here than the steps are allowed, and the first step must still get its time.
mkdir slow
printf '#!/bin/sh\nsleep 5\nexec %s "$@"\n' "$(command -v tar)" >slow/tar
chmod +x slow/tar
PATH=$scratch/slow:$PATH RINGSIDE_STAND_IN="gpus=1 hung=1" RINGSIDE_CHECK_SECONDS=4 expect_failure hung
expect hung/summary.txt "^FAILED +a sweep of every strategy: it was stopped after"
expect hung/summary.txt "^FAILED +OneGpu.*no time was left"
