#!/usr/bin/env bash
# Installs what is missing, builds, and then runs Ringside or its tests.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=packaging/packages.sh
source "$root/packaging/packages.sh"
# shellcheck source=packaging/conda.sh
source "$root/packaging/conda.sh"
build=$root/build/release
ringside=$build/bin/ringside

usage() {
    cat <<'TEXT'
usage: packaging/bootstrap.sh run [PATH...]        open the window on PATH, or on the bundled examples;
                                                   with no display, run a quick sweep and write its figures
       packaging/bootstrap.sh test [CMAKE_ARG...]  build everything and run the tests

The build uses the system's packages on Debian 12, and a conda-forge environment of its own elsewhere or without root.
RINGSIDE_PACKAGES=system or RINGSIDE_PACKAGES=conda makes the choice.
TEXT
}

# Only Debian 12's are tested, but without conda any system that has a late enough Qt is worth a try.
system_packages_suit() {
    grep -qsx VERSION_CODENAME=bookworm /etc/os-release && return
    [[ -z $(conda_program) ]] || return
    pkg-config --atleast-version=6.4 Qt6Core 2>/dev/null ||
        apt-cache show qt6-base-dev 2>/dev/null | grep -E '^Version: 6\.([4-9]|[1-9][0-9])' >/dev/null
}

# usage: provide_packages run|test
# Leaves in $route where they came from.
provide_packages() {
    local of_system=("${build_packages[@]}")
    [[ $1 != test ]] || of_system+=("${test_packages[@]}")
    route=${RINGSIDE_PACKAGES:-}
    case $route in
    "") system_packages_suit && install_missing "${of_system[@]}" && route=system || route=conda ;;
    system) install_missing "${of_system[@]}" ;;
    conda) ;;
    *) usage >&2 && exit 2 ;;
    esac
    [[ $route == system ]] || enter_conda_environment
}

configure_and_build() {
    local arguments=() before=system
    ! grep -qs conda-linux-gnu "$build/CMakeCache.txt" || before=conda
    # CMake would keep the compiler and the libraries that it found by the other route.
    [[ $route == "$before" ]] || arguments=(--fresh)
    [[ $route == system ]] || arguments+=("${conda_cmake_arguments[@]}")
    (cd "$root" && cmake --preset release "${arguments[@]}" "$@")
    cmake --build "$build" --parallel "$(nproc)"
}

add_duckdb() {
    if [[ $route == system ]]; then
        "$root/packaging/duckdb.sh" "$build/bin"
    else
        ln --symbolic --force "$environment/bin/duckdb" "$build/bin"
    fi
}

sweep_without_display() {
    local folder view
    folder=$root/build/quick-sweep-$(date +%Y%m%d-%H%M%S)
    echo "Running a quick sweep instead, and writing its figures."
    "$ringside" sweep --preset quick -o "$folder"
    for view in strategy-map heatmap regret; do
        "$ringside" plot "$view" "$folder" -o "$folder/$view.png"
        echo "Wrote $folder/$view.png"
    done
}

case ${1:-} in
run)
    shift
    provide_packages run
    configure_and_build -DBUILD_TESTING=OFF
    add_duckdb || echo "DuckDB could not be fetched, so Parquet files will not open." >&2
    status=0
    "$ringside" "${@:---examples}" || status=$?
    # 2 is how the window says that it cannot open. Paths were meant for the window, so a sweep would not do.
    ((status == 2 && $# == 0)) || exit $status
    sweep_without_display
    ;;
test)
    shift
    provide_packages test
    configure_and_build -DBUILD_TESTING=ON "$@"
    add_duckdb
    cd "$root" && ctest --preset release
    ;;
-h | --help)
    usage
    ;;
*)
    usage >&2
    exit 2
    ;;
esac
