#pragma once

#include "core/sweep/plan.h"
#include "gpu/collectives/rank_group.h"
#include "gpu/collectives/strategy.h"

namespace ringside {

/// Verifies each strategy at one shape, then times those that were right, in turns. Every rank must call it, and all
/// get the same points, one for each strategy.
std::vector<Point> measureShape(Backend& backend, RankGroup& group, const Shape& shape,
                                const std::vector<Strategy>& strategies);

} // namespace ringside
