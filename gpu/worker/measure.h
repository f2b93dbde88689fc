#pragma once

#include "core/sweep/run/point.h"
#include "gpu/collectives/strategies/strategy.h"

namespace ringside {

struct Method {
    /// How long each strategy may be sampled, once it has its fewest samples.
    double budgetSeconds = 0;
    /// Of the determinism test; 0 for none.
    std::size_t trials = 0;
    /// Called before each step with the strategy that runs in it, so that a crash or a hang can be laid at its door.
    std::function<void(const std::string&)> announce = [](const std::string& /*strategy*/) {};
};

/// Verifies each strategy at one shape, then times those that were right, in turns. Every rank must call it, and all
/// get the same points, one for each strategy.
std::vector<Point> measureShape(Backend& backend, const Shape& shape, const std::vector<Strategy>& strategies,
                                const Method& method);

/// What a survey finds of one strategy at one shape.
struct Survey {
    /// Empty if the library has no part in the strategy, or will not run it.
    Route route;
    /// Why the point is not to be measured; empty if it is.
    std::string obstacle;
};

/// Times nothing. Every rank must call it, and rank 0 gets the answer.
Survey surveyShape(Backend& backend, const Shape& shape, const Strategy& strategy);

/// Why the library will not run the work, alike on all ranks; empty if it has run it.
std::string refusalOf(Backend& backend, const Work& work);

} // namespace ringside
