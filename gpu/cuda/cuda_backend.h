#pragma once

#include "gpu/collectives/backend.h"
#include "gpu/collectives/rank_group.h"

namespace ringside {

inline constexpr const char* cudaLibrary = "NCCL";

/// Rank N on GPU N, with NCCL's collectives. Every rank of the group must call it.
std::unique_ptr<Backend> makeCudaBackend(RankGroup& group);

} // namespace ringside
