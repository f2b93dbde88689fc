#pragma once

#include "gpu/collectives/backend.h"

namespace ringside {

/// CPU ranks: plain memory, MPI's collectives, and our kernels over shared memory. `group` must be the process's
/// MpiGroup.
std::unique_ptr<Backend> makeHostBackend(RankGroup& group, const BackendOptions& options);

} // namespace ringside
