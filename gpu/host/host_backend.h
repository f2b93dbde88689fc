#pragma once

#include "gpu/collectives/backend.h"
#include "gpu/collectives/rank_group.h"

namespace ringside {

inline constexpr const char* hostLibrary = "MPI";

/// CPU ranks: plain memory and MPI's collectives. `group` must be the process's MpiGroup.
std::unique_ptr<Backend> makeHostBackend(RankGroup& group);

} // namespace ringside
