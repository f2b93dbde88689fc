#pragma once

#include "gpu/collectives/backend.h"

namespace ringside {

/// NCCL's collectives, and our kernels over peer access or host memory. Each is set up when first used, so that a fault
/// in one spares the other. `setUpNccl` must have been given the same options.
std::unique_ptr<Backend> makeCudaBackend(RankGroup& group, const BackendOptions& options);

} // namespace ringside
