#pragma once

#include "core/io/input.h"

#include <optional>

namespace ringside {

struct IterationEnd {
    std::size_t rowsBefore = 0;
    double timeUs = unknown;
};

/// Sets a comm log's `stage` and `iteration` columns and its table of iterations, which count from 1.
/// Without `setUpRows` the stage is unknown. Calls after the last end are in no iteration, since theirs never finished.
void assignSegments(Dataset& log, std::optional<std::size_t> setUpRows, const std::vector<IterationEnd>& ends);

/// For a file that each rank of a job writes: sets `job_path` to the folder that they share.
void markAsOneRank(Dataset& log, const Input& input);

inline constexpr const char* shardWarning =
    "all_gather sizes are one rank's shard, because the log does not give the rank count";

inline Message shardProblem() {
    return {shardWarning, {Remedy::openFact("supply it", "ranks", "N")}};
}

} // namespace ringside
