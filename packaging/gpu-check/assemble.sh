#!/usr/bin/env bash
# usage: assemble.sh BIN CUDA_WORKER GPU_TESTS FOLDER
# Packs the built programs in BIN, the two that meet the GPU, their libraries and this machine's Open MPI 4 into FOLDER.
set -euo pipefail

bin=$1 cuda_worker=$2 gpu_tests=$3 folder=$4
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
most_bytes=50000000
tree=$(mktemp --directory)
trap 'rm -rf "$tree"' EXIT
mkdir -p "$tree"/{bin,lib/openmpi,lib/pmix,share}

add_programs() {
    cp "$bin"/ringside{,-worker,-guard} "$tree/bin"
    cp "$cuda_worker" "$tree/bin/ringside-worker-cuda"
    cp "$gpu_tests" "$tree/bin/ringside-gpu-tests"
    strip "$tree"/bin/*
    cp "$here/bundled.sh" "$here/../../tests/bench/all_reduce.py" "$here/../../LICENSE" "$tree"
    git -C "$here" describe --always --dirty >"$tree/commit" 2>/dev/null || echo unknown >"$tree/commit"
}

open_mpi_path() { ompi_info --parsable --path "$1" | cut -d: -f3; }

add_open_mpi() {
    local component pmix
    if [[ ! -e $(open_mpi_path bindir)/orterun ]]; then
        echo "Only Open MPI 4 can be packed, as Debian 12 has it." >&2
        exit 1
    fi
    cp "$(open_mpi_path bindir)/orterun" "$tree/bin/mpirun"
    cp -rL "$(open_mpi_path pkgdatadir)" "$tree/share/openmpi"
    for component in "$(open_mpi_path pkglibdir)"/mca_*.so; do
        # Ranks on one host need no network fabric, no remote shell and no parallel files.
        [[ ${component##*/} =~ ucx|ofi|openib|psm|plm_rsh|romio ]] || cp "$component" "$tree/lib/openmpi"
    done
    pmix=$(dirname "$(realpath "$(libraries_of "$tree"/lib/openmpi/mca_pmix_ext*.so | grep libpmix)")")
    cp "$pmix"/pmix/*.so "$tree/lib/pmix"
    cp -rL "$pmix/../share/pmix" "$tree/share"
}

libraries_of() { ldd "$@" | sed -n 's/.* => \(\/.*\) (0x.*/\1/p' | sort -u; }

add_libraries() {
    local library program
    local from_the_machine='^(lib(c|m|dl|rt|pthread|resolv|util|stdc\+\+|gcc_s|nccl|cuda|nvidia-ml)\.so|ld-linux)'
    libraries_of "$tree"/bin/* "$tree"/lib/*/*.so | while read -r library; do
        [[ ${library##*/} =~ $from_the_machine ]] || cp "$library" "$tree/lib"
    done
    # A search path into the build folder would hide a library that is missing here.
    for program in "$tree"/bin/ringside*; do
        patchelf --remove-rpath "$program"
    done
}

add_programs
add_open_mpi
add_libraries
mkdir -p "$folder"
tar --create --directory "$tree" . | xz -3 --threads=0 >"$folder/programs.tar.xz"
# gzip would leave no room under the limit, and a bare machine has no xz.
cp "$here/run.sh" "$(command -v xz)" "$(libraries_of "$(command -v xz)" | grep liblzma)" "$folder"
bytes=$(du --summarize --bytes "$folder" | cut -f1)
echo "$folder has $((bytes / 1000000)) MB."
if ((bytes >= most_bytes)); then
    echo "That is too much: the limit is $((most_bytes / 1000000)) MB." >&2
    exit 1
fi
