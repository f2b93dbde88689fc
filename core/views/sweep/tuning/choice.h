#pragma once

#include "core/views/subject.h"
#include "core/views/sweep/tuning/targets.h"

namespace ringside {

/// For each row of a pooled sweep, whether a table may choose it.
std::vector<bool> eligibleRows(const Subject& subject, const Table& pooled, const TuningTarget& target,
                               bool deterministic);

/// For each row of a pooled sweep, the strategy that the table has at its point; empty if none can be chosen.
Names chooseStrategies(const Table& pooled, const std::vector<bool>& eligible, const TuningTarget& target);

} // namespace ringside
