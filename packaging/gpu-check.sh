#!/usr/bin/env bash
# Builds build/gpu-check, a folder that checks Ringside on any machine with an NVIDIA GPU. See docs/gpu-check.md.
set -euo pipefail

cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=packaging/packages.sh
source packaging/packages.sh

install_missing "${build_packages[@]}" "${test_packages[@]}"
cmake --preset release -DBUILD_TESTING=ON -DRINGSIDE_REQUIRE_CUDA=ON
cmake --build build/release --parallel "$(nproc)" --target ringside ringside-gpu-tests
bin=build/release/bin
packaging/gpu-check/assemble.sh "$bin" "$bin/ringside-worker-cuda" "$bin/ringside-gpu-tests" build/gpu-check
echo "Copy build/gpu-check to a machine with a GPU, and there run: gpu-check/run.sh OUT"
