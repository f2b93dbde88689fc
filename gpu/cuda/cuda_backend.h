#pragma once

#include "gpu/collectives/backend.h"

namespace ringside {

/// Where the ranks are. A sweep has each rank in a process of its own on a GPU of its own; the rest is for checks on a
/// single GPU.
struct GpuPlacement {
    /// All ranks are on GPU 0.
    bool sharedDevice = false;
    /// All ranks are threads, which CUDA IPC does not serve. Needs `sharedDevice`.
    bool oneProcess = false;
};

/// NCCL's collectives, and our kernels over CUDA IPC. Each is set up when first used, so that a fault in one spares the
/// other. `setUpNccl` must have been given the same options.
std::unique_ptr<Backend> makeCudaBackend(RankGroup& group, const BackendOptions& options,
                                         const GpuPlacement& placement = {});

} // namespace ringside
