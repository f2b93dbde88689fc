#pragma once

#include "core/table/dataset.h"
#include "core/views/subject.h"

namespace ringside {

/// Files that share a count of GPUs or of ranks, which the user can supply or correct for all of them at once.
struct StatedCount {
    /// "gpus" or "ranks".
    std::string fact;
    /// The deployment, or the file.
    std::string label;
    Names files;
    /// The different known counts in them, in order.
    std::vector<Value> counts;
    /// Where a GPU count came from.
    std::string origin;
};

/// Leaves out sweeps and logs that have several rank counts, since no one number could be right for them.
std::vector<StatedCount> statedCounts(const Datasets& datasets);

/// Nothing where the file has several rank counts, which no fact could replace.
std::optional<StatedCount> statedRanks(const Subject& subject, RowSpan rowsOfFile);

} // namespace ringside
