#!/usr/bin/env bash
# Fails when a folder includes a header that it may not use. docs/architecture.md has the reasons.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

status=0
# check FOLDER OURS THEIRS: the folders of ours that it may use, and the outside headers that it may not.
check() {
    if grep -rnE '^#include "' "$1" | grep -vE "#include \"($1|$2)/" || grep -rnE "^#include <($3)" "$1"; then
        echo "$1 may not include the above"
        status=1
    fi
}

qt='Q[A-Z]|Qt|qcustomplot'
cuda='cuda|nccl'
check core/data core/data "$qt|$cuda|mpi"
check core/read core/data "$qt|$cuda|mpi"
check core/analysis core/data "$qt|$cuda|mpi"
check core/sweep core/data "$qt|$cuda|mpi"
check core/workspace 'core/(data|read|analysis)' "$qt|$cuda|mpi"
check core/report 'core/(data|read|analysis|workspace)' "$qt|$cuda|mpi"
check core/tuning 'core/(data|analysis|sweep)' "$qt|$cuda|mpi"
check gpu/collectives gpu/collectives "$qt|$cuda|mpi"
check gpu/cuda gpu/collectives "$qt|mpi|hwy"
check gpu/host gpu/collectives "$qt|$cuda"
check gpu/worker 'core/(data|sweep)|gpu/(collectives|cuda|host)' "$qt|$cuda|mpi"
check gpu/guard gpu/guard "$qt|$cuda|mpi"
check gpu/launch 'core/(data|sweep)' "$cuda|mpi"
check ui/figures 'core/(data|analysis)' "$cuda|mpi"
check ui/export 'core/(data|analysis|report)|ui/figures' "$cuda|mpi"
check ui/common 'core/(data|read/storage)' "$cuda|mpi"
check ui/launcher 'core/(data|read|analysis|sweep)|gpu/launch|ui/(common|figures)' "$cuda|mpi"
check ui/workbench 'core|ui' "$cuda|mpi"
check app 'core|gpu/launch|ui' "$cuda|mpi"
exit $status
