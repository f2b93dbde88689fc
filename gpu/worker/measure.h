#pragma once

#include "core/sweep/point.h"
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

/// In a survey: the skipped point, if the library would run something else than the strategy at this shape.
std::optional<Point> surveyShape(Backend& backend, const Shape& shape, const Strategy& strategy);

} // namespace ringside
