#pragma once

#include "core/data/dataset.h"

#include <optional>

namespace ringside {

struct IterationEnd {
    std::size_t rowsBefore = 0;
    double timeUs = unknown;
};

/// Sets a comm log's `stage` and `iteration` columns and its table of iterations, which count from 1.
/// Without `setUpRows` the stage is unknown. Calls after the last end are in no iteration, since theirs never finished.
void assignSegments(Dataset& log, std::optional<std::size_t> setUpRows, const std::vector<IterationEnd>& ends);

} // namespace ringside
