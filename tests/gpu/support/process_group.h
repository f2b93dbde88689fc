#pragma once

#include "gpu/collectives/rank_group.h"

#include <functional>

namespace ringside {

/// Runs `body` on ranks that are forked processes, and returns the first text that one of them returns or throws, or
/// how it died. If one fails, or ten minutes pass, the rest are killed.
std::string runInProcesses(std::size_t ranks, const std::function<std::string(RankGroup&)>& body);

} // namespace ringside
